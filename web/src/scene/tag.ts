import { CanvasTexture, Sprite, SpriteMaterial, SRGBColorSpace } from "three";
import type { Stage } from "./stage";

const font = "600 13px system-ui, sans-serif";
const pillHeight = 22;
const density = 2;
/** Radians. */
const headsetPixel = 0.0023;
const ink = "#14110b";
const halo = { color: "#6fd39b", width: 4 };

/** A name on a coloured pill, of one size on the screen however far away it is. */
export class Tag extends Sprite {
  private readonly width: number;
  private readonly height: number;

  /**
   * With `arrow` it is a pointer whose tip is at its position; without, it stands above its position.
   * `speaking` rings it, and adds the bars of a voice.
   */
  constructor(text: string, color: string, arrow = false, speaking = false) {
    const canvas = document.createElement("canvas");
    const map = new CanvasTexture(canvas);
    map.colorSpace = SRGBColorSpace;
    super(
      new SpriteMaterial({
        map,
        sizeAttenuation: false,
        depthTest: false,
        depthWrite: false,
        toneMapped: false,
      }),
    );
    const context = canvas.getContext("2d", { willReadFrequently: true });
    const shown = [...text].length > 24 ? `${[...text].slice(0, 23).join("")}…` : text;
    const edge = speaking ? 1 + halo.width : 1;
    const [left, top] = arrow ? [14, 18] : [edge, edge];
    if (context) context.font = font;
    const pillWidth = Math.ceil(context?.measureText(shown).width ?? 0) + (speaking ? 34 : 18);
    this.width = left + pillWidth + edge;
    this.height = top + pillHeight + edge;
    this.center.set(arrow ? 2 / this.width : 0.5, arrow ? 1 - 2 / this.height : 0);
    this.renderOrder = 10;
    canvas.width = this.width * density;
    canvas.height = this.height * density;
    if (!context) return;

    const shape = new Path2D(arrow ? "M2 2l15 7l-6.5 2.5l-2.5 6.5z" : "");
    shape.roundRect(left, top, pillWidth, pillHeight, pillHeight / 2);
    context.scale(density, density);
    Object.assign(context, { strokeStyle: halo.color, lineWidth: 2 * halo.width });
    if (speaking) context.stroke(shape);
    Object.assign(context, { font, fillStyle: color, strokeStyle: ink, lineJoin: "round", lineWidth: 2 });
    context.stroke(shape);
    context.fill(shape);
    Object.assign(context, { fillStyle: ink, textBaseline: "middle" });
    context.fillText(shown, left + 9, top + pillHeight / 2 + 0.5);
    for (const [n, tall] of (speaking ? [6, 12, 8] : []).entries())
      context.fillRect(left + pillWidth - 20 + 4 * n, top + (pillHeight - tall) / 2, 2, tall);
  }

  /** Sizes it for the stage's camera. */
  fit({ camera, size, renderer }: Stage): void {
    const pixel = renderer.xr.isPresenting
      ? headsetPixel
      : (2 * Math.tan((camera.fov * Math.PI) / 360)) / size.y;
    this.scale.x = this.width * pixel;
    this.scale.y = this.height * pixel;
  }

  free(): void {
    this.removeFromParent();
    this.material.map?.dispose();
    this.material.dispose();
  }
}
