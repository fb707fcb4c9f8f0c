// Draws a card's face from its template. The table, the hand, the editor and the printer all come here.
import type { Template, TemplateLayer } from "../../net";
import { at, fill, type Pen, stroke } from "../looks/drawing";
import type { Face } from "./face";
import { type CardIcon, iconOf } from "./icons";
import { drawNamedIcon, loadFonts, USUAL_INK, writeIn } from "./lettering";
import { type Box, drawPicture, loadPicture } from "./pictures";
import { drawScenery } from "./scenery";
import { assetOf, cellOf, filled } from "./slots";
import { hashOf, resolve, tintOf } from "./tints";

export const USUAL_LINE = 0.4;

export interface Painting {
  /** Whether a picture that the card has could not be fetched. */
  lacking: boolean;
  /** Fills a frame of a canvas, by default all of it, and reports whether any text had to be cut. */
  draw(pen: Pen, frame?: Box): boolean;
}

/** In a square of one unit. */
const outlines = {
  oval: "M0 .5A.5 .5 0 0 1 1 .5A.5 .5 0 0 1 0 .5Z",
  shield: "M.5 0Q.75 .12 1 .12Q1.02 .76 .5 1Q-.02 .76 0 .12Q.25 .12 .5 0Z",
  hexagon: "M.5 0L1 .25V.75L.5 1L0 .75V.25Z",
  diamond: "M.5 0L1 .5L.5 1L0 .5Z",
};

function outlineOf({ box: [x, y, width, height], shape = "box", radius = 0 }: TemplateLayer): Path2D {
  const path = new Path2D();
  if (shape === "box") path.roundRect(x, y, width, height, radius);
  else if (shape === "banner") {
    const tip = Math.min(height, width) * 0.4;
    const side = width - 2 * tip;
    return new Path2D(
      `M${x} ${y + height / 2}L${x + tip} ${y}h${side}l${tip} ${height / 2}l${-tip} ${height / 2}h${-side}Z`,
    );
  } else path.addPath(new Path2D(outlines[shape]), new DOMMatrix([width, 0, 0, height, x, y]));
  return path;
}

function fillShape(pen: Pen, { box, shading }: TemplateLayer, outline: Path2D, color: string): void {
  const downwards = (...stops: [number, string][]) => {
    const gradient = pen.createLinearGradient(0, box[1], 0, box[1] + box[3]);
    for (const stop of stops) gradient.addColorStop(...stop);
    return gradient;
  };
  fill(pen, shading === "fade" ? downwards([0, `${color.slice(0, 7)}00`], [0.42, color]) : color, outline);
  if (shading === "sheen")
    fill(
      pen,
      downwards([0, "#ffffff38"], [0.45, "#ffffff00"], [0.55, "#00000000"], [1, "#00000030"]),
      outline,
    );
}

const EMBLEMS = ["star", "sun", "moon", "gem", "crown", "shield", "leaf", "eye"];

const iconsIn = (text: string) => [...text.matchAll(/\{([^{}\n]+)\}/g)].map(([, name]) => name);

/** The icon that says most about a card: one that its art column or its tint names, or the first in its words. */
function emblemOf(template: Template, face: Face, cell: string): CardIcon | undefined {
  const label = face.label ?? "";
  const names = [
    cell,
    ...label.split(/\s+/),
    ...iconsIn(face.text ?? "").filter((name) => name !== "tap"),
    cellOf(face, template.tintBy),
  ];
  return [...names, EMBLEMS[hashOf(label) % EMBLEMS.length]].map(iconOf).find(Boolean);
}

/** Gathers what a layer needs for one card, and returns what draws it, or nothing if the card leaves it out. */
async function prepareLayer(
  layer: TemplateLayer,
  template: Template,
  face: Face,
  load: (asset: string | undefined, millimetres: number) => Promise<ImageBitmap | undefined>,
) {
  const { box, picture: column, whole, line = USUAL_LINE } = layer;
  const text = filled(layer.text ?? "", template, face);
  if (layer.text?.trim() && !text) return undefined;
  const cell = cellOf(face, column).replace(/^\{|\}$/g, "");
  const asset = layer.asset ?? (column === "face" ? face.image?.asset : assetOf(face, cell));
  if (column && whole && !asset && !iconOf(cell)) return undefined;
  const names = [...new Set(iconsIn(text))];
  const [picture, icons] = await Promise.all([
    // Cropping can leave as little as half of a picture's longer side.
    load(asset, Math.max(box[2], box[3]) * (whole ? 1 : 1.5)),
    Promise.all(names.map((name) => load(assetOf(face, name), Math.min(box[3], layer.points ?? box[3])))),
    text && loadFonts(layer, text),
  ]);
  const tint = tintOf(template, face);
  const drawArt = (pen: Pen) => {
    const [x, y, width, height] = box;
    if (picture && column === "face" && face.image?.sideways) {
      // The import turned it to fit a card that had no template.
      const upright = () => drawPicture(pen, picture, [-height / 2, -width / 2, height, width], whole);
      at(pen, x + width / 2, y + height / 2, upright, -Math.PI / 2);
    } else if (picture) drawPicture(pen, picture, box, whole);
    else if (whole)
      at(
        pen,
        x + width / 2,
        y + height / 2,
        () => drawNamedIcon(pen, cell, undefined),
        0,
        Math.min(width, height) / 100,
      );
    else {
      const emblem = emblemOf(template, face, cell);
      if (emblem) drawScenery(pen, box, tint, hashOf(face.label ?? face.text ?? ""), emblem);
    }
  };
  return (pen: Pen) => {
    const outline = outlineOf(layer);
    if (layer.fill) fillShape(pen, layer, outline, resolve(layer.fill, tint));
    if (column || picture) {
      pen.save();
      pen.clip(outline);
      drawArt(pen);
      pen.restore();
    }
    if (layer.border && line > 0) stroke(pen, resolve(layer.border, tint), line, outline);
    const ink = resolve(layer.color ?? USUAL_INK, tint);
    return text !== "" && writeIn(pen, layer, text, ink, (name) => icons[names.indexOf(name)]);
  };
}

/** Fetches the fonts and pictures that a face needs to be so many pixels wide. */
export async function prepare(template: Template, face: Face, pixels: number): Promise<Painting> {
  const [width, height] = template.size;
  let lacking = false;
  const load = async (asset: string | undefined, millimetres: number) => {
    const picture = asset ? await loadPicture(asset, (millimetres * pixels) / width) : undefined;
    lacking ||= Boolean(asset && !picture);
    return picture;
  };
  const layers = await Promise.all(template.layers.map((layer) => prepareLayer(layer, template, face, load)));
  return {
    lacking,
    draw(pen, frame = [0, 0, pen.canvas.width, pen.canvas.height]) {
      pen.save();
      pen.setTransform(frame[2] / width, 0, 0, frame[3] / height, frame[0], frame[1]);
      pen.fillStyle = "#ffffff";
      pen.fillRect(0, 0, width, height);
      const cuts = layers.map((draw) => draw?.(pen));
      pen.restore();
      return cuts.includes(true);
    },
  };
}
