/** Along X and along Y, which points down. */
export type Pair = [number, number];
export type Axis = 0 | 1;
export const AXES = [0, 1] as const;

export interface Rect {
  /** Its top left corner, from its parent's. */
  at: Pair;
  size: Pair;
}

export const pair = (along: (axis: Axis) => number): Pair => [along(0), along(1)];

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** How far along each axis a word such as "lowerleft" is, from 0 to 1. */
export function alignmentOf(word: string): Pair {
  return [
    word.endsWith("left") ? 0 : word.endsWith("right") ? 1 : 0.5,
    word.startsWith("upper") ? 0 : word.startsWith("lower") ? 1 : 0.5,
  ];
}

/** The padding before and after the content, from the order left, right, top, bottom. */
export function paddingAlong(padding: readonly number[] = [], axis: Axis): Pair {
  return padding.length === 1
    ? [padding[0], padding[0]]
    : [padding[2 * axis] ?? 0, padding[2 * axis + 1] ?? 0];
}

export function inside(size: Pair, padding?: readonly number[]): Rect {
  const sides = AXES.map((axis) => paddingAlong(padding, axis));
  return {
    at: pair((axis) => sides[axis][0]),
    size: pair((axis) => size[axis] - sides[axis][0] - sides[axis][1]),
  };
}
