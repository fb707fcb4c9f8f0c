// Where cards and cut marks go on a sheet of paper. Lengths are millimetres, from the top left.

export type Size = readonly [number, number];
export type Point = readonly [number, number];

export const papers = { A4: [210, 297], Letter: [215.9, 279.4] } as const satisfies Record<string, Size>;
export type Paper = keyof typeof papers;

/** Most printers leave up to 5 mm bare, and a mark needs some more. */
const MARGIN = 7;
/** A mark starts this far from the cards, so that none is left on one. */
const GAP = 1;
const LONGEST_MARK = 7;

export interface Grid {
  page: Size;
  card: Size;
  columns: number;
  rows: number;
}

/** Fits the most cards on a page, which is turned on its side only if that holds more. They touch, so one cut parts two. */
export function gridFor(card: Size, paper: Size): Grid {
  const [upright, turned] = [paper, [paper[1], paper[0]] as const].map((page) => {
    const along = (axis: number) => Math.floor((page[axis] - 2 * MARGIN) / card[axis]);
    return { page, card, columns: along(0), rows: along(1) };
  });
  return turned.columns * turned.rows > upright.columns * upright.rows ? turned : upright;
}

const cornerOf = ({ page, card, columns, rows }: Grid): Point => [
  (page[0] - columns * card[0]) / 2,
  (page[1] - rows * card[1]) / 2,
];

/** The corner of a page's nth card, or of its back, which is behind it once the page is turned like a book's. */
export function placeOf(grid: Grid, nth: number, back = false): Point {
  const [[left, top], { card, columns }] = [cornerOf(grid), grid];
  const column = back ? columns - 1 - (nth % columns) : nth % columns;
  return [left + column * card[0], top + Math.floor(nth / columns) * card[1]];
}

/** The lines in the margins, two for each cut. */
export function marksOf(grid: Grid): [Point, Point][] {
  const [corner, { page, card, columns, rows }] = [cornerOf(grid), grid];
  return [columns, rows].flatMap((count, axis) => {
    const point = (along: number, across: number): Point => (axis === 0 ? [along, across] : [across, along]);
    const [near, side] = [corner[1 - axis] - GAP, page[1 - axis]];
    const far = Math.max(near - LONGEST_MARK, 0);
    return Array.from({ length: count + 1 }, (_, cut) => corner[axis] + cut * card[axis]).flatMap(
      (at): [Point, Point][] => [
        [point(at, far), point(at, near)],
        [point(at, side - near), point(at, side - far)],
      ],
    );
  });
}
