import type { Design, Subject } from "./design";
import { inkOn, type Pen, picture } from "./drawing";
import { drawGrid } from "./grid";
import { assemble, fromAbove, project } from "./model";
import { box } from "./solids";

/** Draws a top face about its centre, at 100 to the unit, with -Z at the top. */
export type Artwork = (pen: Pen, width: number, depth: number) => void;

/** A flat piece with a picture on top, under its grid if that is drawn. `key` names what the picture shows. */
export function slab(piece: Subject, key: unknown, roughness: number, artwork: Artwork): Design {
  const { size } = piece;
  const [width, depth] = [size[0] * 100, size[2] * 100];
  const grid = piece.grid?.drawn ? piece.grid : undefined;
  const ink = grid && `${inkOn(piece.color)}88`;
  const pixels = Math.min(2048, 220 + Math.max(width, depth) * 1.3);
  return {
    shape: ["slab", size[1]],
    model: () => assemble([project(box(size), fromAbove(size))]),
    finish: {
      key: [key, width, depth, grid, ink],
      roughness,
      decal: () =>
        picture(width, depth, pixels, (pen) => {
          artwork(pen, width, depth);
          if (grid && ink) drawGrid(pen, grid, ink);
        }),
    },
  };
}
