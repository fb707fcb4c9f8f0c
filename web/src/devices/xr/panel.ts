import {
  AlwaysDepth,
  CanvasTexture,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Quaternion,
  Ray,
  SRGBColorSpace,
  Vector3,
} from "three";
import { t } from "../../language";
import type { Item } from "../../table/side";
import { wrap } from "./wrap";

/** The page's palette. */
export const INK = {
  surface: "#19231e",
  raised: "#2f3f35",
  ivory: "#f4efe2",
  muted: "#aebbb1",
  brass: "#e3b964",
  dark: "#201806",
  danger: "#ff9d8f",
};
/** Metres in one pixel of a panel. */
const pitch = 0.0005;
/** Pixels. At the menu's distance of 60 cm this is 1.9 degrees. */
const type = 40;
export const LINE = 52;

/** Left, top, width and height, in pixels. */
export type Box = [number, number, number, number];

export interface Button extends Item {
  box: Box;
}

const square = new PlaneGeometry();
const local = new Ray();
const back = new Quaternion();

function material(options: ConstructorParameters<typeof MeshBasicMaterial>[0]): MeshBasicMaterial {
  // A panel is never lost inside the table, and still hides a hand that goes behind it.
  return new MeshBasicMaterial({ transparent: true, toneMapped: false, depthFunc: AlwaysDepth, ...options });
}

/** A flat picture with buttons, in the real room. */
export class Panel extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  buttons: Button[] = [];
  /** All the words on it, a line each. */
  words: string[] = [];
  /** What the last ray to meet it met. */
  readonly met: { distance: number; button: Button | undefined } = { distance: 0.5, button: undefined };

  private readonly pen: CanvasRenderingContext2D;
  private readonly glow = new Mesh(square, material({ color: INK.brass, opacity: 0.3 }));
  private used = 0;

  constructor(
    readonly width: number,
    private readonly height: number,
  ) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 8 });
    super(new PlaneGeometry(width * pitch, height * pitch), material({ map, alphaTest: 0.05 }));
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    if (!pen) throw new Error(t("The browser gave no canvas to draw the menu on."));
    this.pen = pen;
    this.renderOrder = 20;
    this.glow.renderOrder = 21;
    this.glow.visible = false;
    this.visible = false;
    this.add(this.glow);
  }

  /** Starts anew, with a backing of this height at the top. */
  begin(height = this.height, edge = INK.brass): void {
    const { pen } = this;
    this.buttons = [];
    this.words = [];
    this.used = height;
    pen.clearRect(0, 0, this.width, this.height);
    this.fill([0, 0, this.width, height], edge, 30);
    this.fill([3, 3, this.width - 6, height - 6], INK.surface, 27);
    if (this.material.map) this.material.map.needsUpdate = true;
  }

  /** One line, squeezed a little or cut short to fit. */
  write(
    text: string,
    [left, top, width, height]: Box,
    color = INK.ivory,
    align: CanvasTextAlign = "left",
  ): void {
    const { pen } = this;
    Object.assign(pen, {
      font: `600 ${type}px system-ui, sans-serif`,
      textBaseline: "middle",
      textAlign: align,
    });
    const letters = [...text].slice(0, 120);
    while (letters.length > 2 && pen.measureText(letters.join("")).width > 1.2 * width)
      letters.splice(-2, 2, "…");
    pen.fillStyle = color;
    pen.fillText(letters.join(""), align === "center" ? left + width / 2 : left, top + height / 2 + 2, width);
    this.words.push(text);
  }

  /** Draws as much of a picture as lies inside a frame. */
  print(picture: HTMLCanvasElement, box: Box, frame: Box): void {
    const { pen } = this;
    pen.save();
    pen.beginPath();
    pen.rect(...frame);
    pen.clip();
    pen.imageSmoothingQuality = "medium";
    pen.drawImage(picture, ...box);
    pen.restore();
  }

  /** Breaks a text into lines of at most this width. */
  wrap(text: string, width: number): string[] {
    this.pen.font = `600 ${type}px system-ui, sans-serif`;
    return wrap(text, (line) => this.pen.measureText(line).width <= width);
  }

  button(item: Item, box: Box): void {
    const [left, top, width, height] = box;
    const indent = item.swatch ? 44 : 0;
    this.fill(box, item.on ? INK.brass : INK.raised, 18);
    if (item.swatch) this.fill([left + 18, top + height / 2 - 15, 30, 30], item.swatch, 15);
    const color = item.on ? INK.dark : item.danger ? INK.danger : INK.ivory;
    this.write(
      item.label,
      [left + 14 + indent, top, width - 28 - indent, height],
      color,
      indent ? "left" : "center",
    );
    this.buttons.push({ ...item, box });
  }

  /** Reports whether a ray of the real room meets it, and fills `met`. */
  meet(ray: Ray): boolean {
    if (!this.visible) return false;
    back.copy(this.quaternion).invert();
    const origin = local.origin.subVectors(ray.origin, this.position).applyQuaternion(back);
    const direction = local.direction.copy(ray.direction).applyQuaternion(back);
    if (origin.z <= 0 || direction.z >= 0) return false;
    const distance = -origin.z / direction.z;
    const x = (origin.x + distance * direction.x) / pitch + this.width / 2;
    const y = this.height / 2 - (origin.y + distance * direction.y) / pitch;
    if (x < 0 || x > this.width || y < 0 || y > this.used) return false;
    this.met.distance = distance;
    this.met.button = undefined;
    for (let n = 0; n < this.buttons.length; n++) {
      const { box } = this.buttons[n];
      if (x >= box[0] && x <= box[0] + box[2] && y >= box[1] && y <= box[1] + box[3])
        this.met.button = this.buttons[n];
    }
    return true;
  }

  /** Lights up a button, if it is one of this panel's. */
  light(button: Button | undefined): void {
    const { glow } = this;
    glow.visible = button !== undefined && this.buttons.includes(button);
    if (!button || !glow.visible) return;
    this.centreOf(button, glow.position);
    glow.scale.x = button.box[2] * pitch;
    glow.scale.y = button.box[3] * pitch;
  }

  /** In the panel's own space. */
  centreOf({ box }: Button, out = new Vector3()): Vector3 {
    out.x = (box[0] + box[2] / 2 - this.width / 2) * pitch;
    out.y = (this.height / 2 - box[1] - box[3] / 2) * pitch;
    return out;
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.map?.dispose();
    this.material.dispose();
    this.glow.material.dispose();
  }

  private fill(box: Box, color: string, radius: number): void {
    this.pen.fillStyle = color;
    this.pen.beginPath();
    this.pen.roundRect(...box, radius);
    this.pen.fill();
  }
}
