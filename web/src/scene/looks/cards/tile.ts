// Square, hexagonal and round tiles, and their stacks.
import { Shape, Vector2 } from "three";
import type { Designer } from "../design";
import { at, circle, fill, LIGHT_INK, type Pen, panel, picture, stroke } from "../drawing";
import { MATT } from "../material";
import { assemble, paint, project } from "../model";
import { countOf, type Piece, type Prefab } from "../piece";
import { plate } from "../solids";
import { write } from "../text";
import { drawLand } from "./land";
import { BLACK, PAPER } from "./suits";

/** A tile's form, at 200 from edge to edge. `turn` is the angle at which its first edge lies. */
export interface TileForm {
  sides: number;
  width: number;
  depth: number;
  turn: number;
}

const LONG = 400 / Math.sqrt(3);
const forms: Record<string, TileForm> = {
  square: { sides: 4, width: 200, depth: 200, turn: 0 },
  hex: { sides: 6, width: 200, depth: LONG, turn: 0 },
  "flat-hex": { sides: 6, width: LONG, depth: 200, turn: Math.PI / 6 },
  round: { sides: 36, width: 200, depth: 200, turn: 0 },
};

export function tileForm(prefab = ""): TileForm | undefined {
  return forms[/^(square|hex|flat-hex|round)-(?:tile|stack)$/.exec(prefab)?.[1] ?? ""];
}

export function cornersOf({ sides, turn }: TileForm, scale = 1): Vector2[] {
  const radius = (100 * scale) / Math.cos(Math.PI / sides);
  return Array.from({ length: sides }, (_, n) =>
    new Vector2(radius, 0).rotateAround(new Vector2(), turn + ((2 * n + 1) * Math.PI) / sides),
  );
}

export const outlineOf = (form: TileForm, scale = 1) =>
  `M${cornersOf(form, scale)
    .map(({ x, y }) => `${x} ${y}`)
    .join("L")}Z`;

/** Draws a tile's face about its centre, or its back if that is a secret. */
export function drawTile(
  pen: Pen,
  { face = "", label, text, color = "#35594a" }: Piece,
  form: TileForm,
): void {
  if (face || label || text) {
    fill(pen, PAPER, outlineOf(form, 1.02));
    at(
      pen,
      0,
      0,
      () =>
        drawLand(pen, face, form.sides) ||
        at(
          pen,
          0,
          0,
          () =>
            write(pen, [label || face, text].filter(Boolean).join("\n"), BLACK, {
              width: 150,
              height: 130,
              size: 34,
            }),
          -form.turn,
        ),
      form.turn,
    );
    stroke(pen, "#2a201455", 4, outlineOf(form));
    return;
  }
  fill(pen, color, outlineOf(form, 1.02));
  stroke(pen, "#e9c46a", 3, outlineOf(form, 0.86));
  stroke(pen, `${LIGHT_INK}55`, 1.5, outlineOf(form, 0.78));
  stroke(pen, `${LIGHT_INK}88`, 2, circle(0, 0, 40));
  for (let n = 7; n >= 0; n--) {
    const ray = () => {
      fill(pen, "#e9c46a", "M0 0L-10-10 0-62Z");
      fill(pen, LIGHT_INK, "M0 0L10-10 0-62Z");
    };
    at(pen, 0, 0, ray, (n % 4) * (Math.PI / 2) + (n > 3 ? Math.PI / 4 : 0), n > 3 ? 0.6 : 1);
  }
}

/** The most tiles that the side of a stack shows. */
const MOST_LAYERS = 20;

export const layersOf = (piece: Piece, { kind, tile }: Prefab) =>
  kind === "deck" && tile ? Math.min(countOf(piece), MOST_LAYERS) : 1;

/** A cell of the picture, which has the face, the back and the side in a row. */
const CELL = 240;

export const tileDesigner: Designer = (piece, prefab) => {
  const form = tileForm(prefab.name) ?? forms.square;
  const outline = () => new Shape(cornersOf(form));
  const layers = layersOf(piece, prefab);
  if (layers === 0) {
    const model = () => {
      const frame = outline();
      frame.holes.push(new Shape(cornersOf(form, 0.92)));
      return assemble(paint("#cfc6b0", plate(frame, 2).rotateX(-Math.PI / 2)));
    };
    return { shape: ["empty stack", form], finish: MATT, model };
  }
  const { face, label, text, color } = piece;
  const draw = (pen: Pen) => {
    at(pen, -CELL, 0, () => drawTile(pen, { face, label, text, color }, form));
    drawTile(pen, { color }, form);
    fill(pen, "#d9c9a3", panel(CELL, CELL, 0, CELL));
    for (let n = 1; n < layers; n++)
      fill(pen, "#4a3820aa", panel(CELL, Math.min(4, 60 / layers), 0, CELL, CELL * (n / layers - 0.5)));
  };
  const model = () =>
    assemble([
      project(plate(outline(), 2).rotateX(-Math.PI / 2), ({ x, y, z }, normal) => {
        const way = Math.round(normal.y);
        return way
          ? [((way > 0 ? 0.5 : 1.5) + (way * x) / CELL) / 3, 0.5 - z / CELL]
          : [2.5 / 3, 0.5 + y / 2];
      }),
    ]);
  return {
    shape: ["tile", form],
    model,
    finish: {
      key: ["tile", form, face, label, text, color, layers],
      roughness: 0.7,
      decal: () => picture(3 * CELL, CELL, 768, draw),
    },
  };
};
