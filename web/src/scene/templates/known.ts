// What the page needs of templates before any is drawn. The rest of this folder is fetched with the first one.
import { signal } from "@preact/signals";
import type { Template } from "../../net";
import type { Face } from "./face";

/** The table's templates, by id. */
export const templates = signal<ReadonlyMap<string, Template>>(new Map());

export const templateOf = ({ fields }: Face) => fields && templates.value.get(fields.template);

const editions = new WeakMap<Template, number>();
let latest = 0;

/** Names a card's face among the table's art, if a template draws it. Cards that look alike have one name. */
export function faceName(face: Face): string | undefined {
  const template = templateOf(face);
  if (!template) return undefined;
  if (!editions.has(template)) editions.set(template, ++latest);
  return JSON.stringify([editions.get(template), face.label, face.text, face.image, face.fields]);
}

/** Fetches the fonts and pictures that a face needs to be so many pixels wide, and returns what draws it. */
export async function prepareFace(template: Template, face: Face, pixels: number) {
  return (await import("./paint")).prepare(template, face, pixels);
}

/** Draws a face for the table's textures. */
export async function paintFace(
  template: Template,
  face: Face,
  width: number,
  height: number,
): Promise<ImageBitmap> {
  const { draw } = await prepareFace(template, face, width);
  // With all at hand nothing else would wait, and a thousand cards would hold the page up.
  await new Promise((resolve) => setTimeout(resolve));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) draw(pen);
  return createImageBitmap(canvas);
}
