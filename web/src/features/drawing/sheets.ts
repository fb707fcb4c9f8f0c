// The flat parts of sketches: tinted areas and words, which share one picture, and decals.
import {
  BufferAttribute,
  BufferGeometry,
  type Color,
  Mesh,
  MeshBasicMaterial,
  type Texture,
  type Vector3,
} from "three";
import { textureOf } from "../../scene/art/atlas";
import { fetchAsset, resizing, withDecoded } from "../../scene/art/fetch";
import { onSurface } from "./strokes";

/** Any number of triangles with one picture, in one draw call. */
export class Sheet {
  readonly mesh = Object.assign(
    new Mesh(
      new BufferGeometry(),
      new MeshBasicMaterial({ ...onSurface, vertexColors: true, toneMapped: false }),
    ),
    { frustumCulled: false, visible: false },
  );
  private count = 0;
  private freed = false;

  constructor(order: number) {
    this.mesh.renderOrder = order;
  }

  /** Makes room for so many corners. All must then be put again. */
  resize(count: number): void {
    const { mesh } = this;
    if (count > (mesh.geometry.attributes.position?.count ?? 0)) {
      mesh.geometry.dispose();
      mesh.geometry = new BufferGeometry();
      for (const [name, size] of Object.entries({ position: 3, uv: 2, color: 4 }))
        mesh.geometry.setAttribute(name, new BufferAttribute(new Float32Array(2 * count * size), size));
    }
    mesh.geometry.setDrawRange(0, count);
    this.count = count;
    mesh.visible = count > 0 && mesh.material.map !== null;
  }

  put(index: number, at: Vector3, u: number, v: number, { r, g, b }: Color, opacity: number): void {
    const { position, uv, color } = this.mesh.geometry.attributes;
    position.setXYZ(index, at.x, at.y, at.z).needsUpdate = true;
    uv.setXY(index, u, v).needsUpdate = true;
    color.setXYZW(index, r, g, b, opacity).needsUpdate = true;
  }

  show(picture: Texture): void {
    this.mesh.material.map?.dispose();
    Object.assign(this.mesh.material, { map: picture, needsUpdate: true });
    this.mesh.visible = this.count > 0;
  }

  /** Shows an asset, once it has come. One that the server lacks leaves the sheet out. */
  async load(asset: string): Promise<void> {
    const side = 512;
    const bitmap = await fetchAsset(asset)
      .then((file) => withDecoded(file, (whole) => createImageBitmap(whole, resizing(side, side))))
      .catch(() => undefined);
    if (bitmap && !this.freed) this.show(textureOf(bitmap));
  }

  free(): void {
    this.freed = true;
    const { geometry, material } = this.mesh.removeFromParent();
    for (const part of [geometry, material, material.map]) part?.dispose();
  }
}

/** Where a text is in the picture, and its length over its height. */
export interface Lettering {
  box: [left: number, top: number, right: number, bottom: number];
  aspect: number;
}

/** Where the picture is plain white, for areas. */
export const BLANK = 0.002;

const fontOf = (height: number) => `600 ${0.72 * height}px system-ui, sans-serif`;

/** Writes texts in white on one picture, each as large as leaves room for all. */
export function letter(texts: readonly string[]): { picture: Texture; places: Map<string, Lettering> } {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) pen.font = fontOf(100);
  const aspects = texts.map((text) => (pen?.measureText(text).width ?? 0) / 100 + 0.3);
  const length = aspects.reduce((sum, aspect) => sum + aspect, 0);
  const side = length < 12 ? 512 : 2048;
  const lay = (height: number) => {
    let [x, y] = [height, 0];
    return aspects.map((aspect) => {
      const width = Math.min(side, aspect * height);
      if (x + width > side) [x, y] = [0, y + height];
      x += width;
      return [x - width, y, x, y + height];
    });
  };
  let height = 96;
  while (height > 4 && (lay(height).at(-1)?.[3] ?? 0) > side) height = Math.floor(0.8 * height);
  canvas.width = canvas.height = side;
  const boxes = lay(height);
  if (pen) {
    Object.assign(pen, { font: fontOf(height), fillStyle: "#fff", strokeStyle: "#000a", lineJoin: "round" });
    Object.assign(pen, { lineWidth: 0.1 * height, textAlign: "center", textBaseline: "middle" });
    pen.fillRect(0, 0, 0.9 * height, 0.9 * height);
    for (const [n, [left, top, right, bottom]] of boxes.entries()) {
      for (const draw of ["strokeText", "fillText"] as const)
        pen[draw](texts[n], (left + right) / 2, (top + bottom) / 2, right - left - 0.2 * height);
    }
  }
  const places = new Map<string, Lettering>();
  for (const [n, [left, top, right, bottom]] of boxes.entries())
    places.set(texts[n], { box: [left / side, top / side, right / side, bottom / side], aspect: aspects[n] });
  return { picture: textureOf(canvas), places };
}
