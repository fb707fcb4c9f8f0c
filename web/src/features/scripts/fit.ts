// Chooses the canvas and the scale at which the screen's XML is shown.
import { type Box, layOut, scrolls } from "./layout";
import { AXES, type Axis, type Pair, pair } from "./rect";
import type { Node } from "./tree";

/** The screen that authors lay out for. */
const REFERENCE: Pair = [1920, 1080];
/** A window shows no smaller scale than the first unless something would not fit, and scrolls below the second. */
const [COMFORTABLE, SMALLEST] = [0.8, 0.55];

export interface Fit {
  canvas: Pair;
  scale: number;
}

const shows = ({ widget, style }: Node) =>
  !/panel|layout|togglegroup/.test(widget.tag ?? "") ||
  style.color?.endsWith("00") === false ||
  !!style.image;

/** The first and the last pixel of an element, along each axis. */
type Extent = Pair[];

/** Comparing each of more windows than this with each other would take too long. */
const MOST_WINDOWS = 50;

/** Where the elements are that show, and which of them are windows, in that nothing shows behind them. */
function survey(roots: readonly Node[], canvas: Pair) {
  const extents = new Map<Node, Extent>();
  const windows: Node[] = [];
  const visit = ({ node, at, size, pivot, children }: Box, origin: Pair, outer: Pair, covered: boolean) => {
    const { scale: [x = 1, y = x] = [], rotation = [] } = node.style;
    if (rotation.some((angle) => angle % 360 !== 0)) return;
    const own = [Math.abs(x), Math.abs(y)];
    const scale = pair((axis) => outer[axis] * own[axis]);
    const start = pair(
      (axis) => origin[axis] + outer[axis] * (at[axis] + pivot[axis] * size[axis] * (1 - own[axis])),
    );
    if (shows(node))
      extents.set(
        node,
        AXES.map((axis) => [start[axis], start[axis] + scale[axis] * size[axis]]),
      );
    if (shows(node) && !covered && windows.length < MOST_WINDOWS) windows.push(node);
    if (!scrolls(node)) for (const child of children) visit(child, start, scale, covered || shows(node));
  };
  for (const box of layOut(roots, canvas)) visit(box, [0, 0], [1, 1], false);
  const apart = (a: Node, b: Node, axis: Axis) => {
    const [[from, to] = [0, 0], [start, end] = [0, 0]] = [extents.get(a)?.[axis], extents.get(b)?.[axis]];
    return to <= start + 1 || end <= from + 1;
  };
  const within = (node: Node, axis: Axis) =>
    extents.get(node)?.[axis].every((at) => at >= -1 && at <= canvas[axis] + 1);
  return { nodes: [...extents.keys()], windows, apart, within };
}

/** Finds the largest scale at which nothing is cut off, and no window covers another, that is not on the reference screen. */
export function fit(roots: readonly Node[], space: Pair): Fit {
  const best = Math.max(COMFORTABLE, Math.min(space[0] / REFERENCE[0], space[1] / REFERENCE[1]));
  const needed = pair((axis) => space[axis] / best);
  const meant = survey(roots, REFERENCE);
  const cramped = (axis: Axis) => {
    const { nodes, windows, apart, within } = survey(roots, needed);
    const collide = (a: Node, b: Node) => meant.apart(a, b, axis) && !apart(a, b, 0) && !apart(a, b, 1);
    return (
      nodes.some((node) => meant.within(node, axis) && !within(node, axis)) ||
      windows.some((a) => windows.some((b) => collide(a, b)))
    );
  };
  for (const axis of AXES) {
    while (needed[axis] < REFERENCE[axis] && cramped(axis))
      needed[axis] = Math.min(REFERENCE[axis], needed[axis] * 1.08);
  }
  const scale = Math.max(SMALLEST, Math.min(space[0] / needed[0], space[1] / needed[1]));
  return { scale, canvas: pair((axis) => Math.max(needed[axis], space[axis] / scale)) };
}
