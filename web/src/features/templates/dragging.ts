import type { Template } from "../../net";
import type { Box } from "./draft";

/** Which edge of a box follows the pointer along each axis: the near one, neither or the far one. */
export type Grip = readonly [-1 | 0 | 1, -1 | 0 | 1];

/** In millimetres. */
const [STEP, REACH] = [0.25, 0.6];

export interface Dragged {
  box: Box;
  /** The line along each axis that the box has caught on. */
  guides: (number | undefined)[];
}

/** Moves a box, or with a grip resizes it. It catches on the edges and middles of the card and of other boxes. */
export function dragged(
  box: Box,
  grip: Grip | undefined,
  by: readonly [number, number],
  size: Template["size"],
  others: Box[],
): Dragged {
  const result: Dragged = { box: [...box], guides: [] };
  for (const axis of [0, 1]) {
    const [start, length, edge] = [box[axis], box[axis + 2], grip?.[axis]];
    if (edge === 0) continue;
    const marksOf = (each: readonly number[]) =>
      [0, 0.5, 1].map((share) => each[axis] + share * each[axis + 2]);
    const moving = edge === undefined ? marksOf(box) : [edge < 0 ? start : start + length];
    const [nearest] = [[0, 0, ...size], ...others]
      .flatMap(marksOf)
      .flatMap((line) => moving.map((mark) => ({ line, shift: line - mark })))
      .filter(({ shift }) => Math.abs(shift - by[axis]) < REACH)
      .sort((a, b) => Math.abs(a.shift - by[axis]) - Math.abs(b.shift - by[axis]));
    const shift = nearest?.shift ?? Math.round(by[axis] / STEP) * STEP;
    result.guides[axis] = nearest?.line;
    if (edge === undefined) result.box[axis] += shift;
    else {
      result.box[axis + 2] = Math.max(1, length + edge * shift);
      if (edge < 0) result.box[axis] = start + length - result.box[axis + 2];
    }
  }
  return result;
}

export const covers = ([left, top, width, height]: Box, [x, y]: readonly [number, number]) =>
  x >= left && x <= left + width && y >= top && y <= top + height;

/** The place of the smallest box at a point, since frames and shades lie over most of a card. */
export function boxAt(boxes: Box[], point: readonly [number, number]): number | undefined {
  const area = (place: number) => boxes[place][2] * boxes[place][3];
  return [...boxes.keys()]
    .filter((place) => covers(boxes[place], point))
    .sort((a, b) => area(a) - area(b) || b - a)[0];
}
