// Places XML elements as Unity's rect transforms and layout groups do. It draws nothing.
import type { Style } from "../../net";
import { AXES, type Axis, alignmentOf, clamp, inside, type Pair, pair, type Rect } from "./rect";
import { cellOf, gridShape, laidOut, type Need, needIn, needOf, rowAxis, sum } from "./sizes";
import type { Node } from "./tree";

/** An element in its place. */
export interface Box extends Rect {
  node: Node;
  /** What it turns and scales around, as a share of its size. */
  pivot: Pair;
  /** The style of the table that a row or a cell is in. */
  table?: Style;
  children: Box[];
}

type Place = Rect & Partial<Pick<Box, "pivot">>;

/** The axes along which an element scrolls. */
export function scrolls({ widget: { tag = "" }, style }: Node): [boolean, boolean] | undefined {
  if (!tag.endsWith("scrollview")) return undefined;
  return [style.horizontal ?? tag[0] === "h", style.vertical ?? tag[0] === "v"];
}

/** Unity's Y points up, so a share of a height is turned over. */
const downward = (shares: number[] | undefined, axis: Axis) =>
  shares?.[axis] === undefined ? undefined : axis ? 1 - shares[1] : shares[0];

function placeFreely(node: Node, space: Pair, scrolling?: [boolean, boolean]): Place {
  const { style } = node;
  const aligned = alignmentOf(style.rectAlignment ?? "");
  const place = { at: pair(() => 0), size: pair(() => 0), pivot: pair(() => 0) };
  for (const axis of AXES) {
    const sign = axis ? -1 : 1;
    const length = axis ? style.height : style.width;
    const [least, most] = [style.anchorMin, style.anchorMax].map(
      (anchor) => downward(anchor, axis) ?? aligned[axis],
    );
    const pivot = downward(style.pivot, axis) ?? aligned[axis];
    const stretched = Math.abs(most - least) * space[axis];
    let size = length
      ? (length.pixels ?? 0) + ((length.percent ?? 0) * space[axis]) / 100
      : stretched || space[axis];
    if (style.sizeDelta) size = stretched + (style.sizeDelta[axis] ?? 0);
    const fits = [axis ? "vertical" : "horizontal", "both"].includes(style.contentSizeFitter ?? "");
    if (fits || (axis && style.autoCalculateHeight))
      size = needOf(node, axis, axis ? place.size[0] : undefined).preferred;
    else if (scrolling?.[axis] && !length)
      size = Math.max(size, needOf(node, axis, axis ? place.size[0] : undefined).preferred);
    let at = Math.min(least, most) * space[axis] + (stretched - size) * pivot;
    if (style.offsetMin || style.offsetMax) {
      const ends = [
        least * space[axis] + sign * (style.offsetMin?.[axis] ?? 0),
        most * space[axis] + sign * (style.offsetMax?.[axis] ?? 0),
      ];
      [at, size] = [Math.min(...ends), Math.abs(ends[1] - ends[0])];
    }
    place.at[axis] = scrolling?.[axis]
      ? 0
      : at + sign * ((style.offsetXY?.[axis] ?? 0) + (style.position?.[axis] ?? 0));
    place.size[axis] = size;
    place.pivot[axis] = pivot;
  }
  return place;
}

/** Gives each its least, then what it prefers, then its share of the rest. It returns starts and sizes. */
function shareOut(needs: Need[], space: number, spacing: number, alignment: number): Pair[] {
  const room = space - spacing * (needs.length - 1);
  const [least, preferred, flexible] = (["least", "preferred", "flexible"] as const).map((part) =>
    sum(needs, (need) => need[part]),
  );
  const spare = Math.max(0, room - preferred);
  const granted = preferred > least ? clamp((room - least) / (preferred - least), 0, 1) : 0;
  let next = flexible > 0 ? 0 : spare * alignment;
  return needs.map((need) => {
    const size =
      need.least +
      (need.preferred - need.least) * granted +
      (flexible > 0 ? (spare * need.flexible) / flexible : 0);
    next += size + spacing;
    return [next - size - spacing, size];
  });
}

function placeInRow(node: Node, space: Rect, along: Axis): Place[] {
  const { style } = node;
  const children = laidOut(node);
  const aligned = alignmentOf(style.childAlignment ?? (node.widget.tag === "cell" ? "" : "upperleft"));
  const places = children.map((): Place => ({ at: [0, 0], size: [0, 0] }));
  for (const axis of AXES) {
    const room = space.size[axis];
    const needs = children.map((child, n) =>
      needIn(style, child, axis, axis ? places[n].size[0] : undefined),
    );
    const across = ({ least, preferred, flexible }: Need): Pair => {
      const size = clamp(room, least, flexible > 0 ? room : preferred);
      return [(room - size) * aligned[axis], size];
    };
    const spans =
      axis === along ? shareOut(needs, room, style.spacing?.[0] ?? 0, aligned[axis]) : needs.map(across);
    for (const [n, [at, size]] of spans.entries()) {
      places[n].at[axis] = space.at[axis] + at;
      places[n].size[axis] = size;
    }
  }
  return places;
}

function placeInGrid(node: Node, space: Rect): Place[] {
  const { startAxis, startCorner = "upperleft", childAlignment = "upperleft" } = node.style;
  const children = laidOut(node);
  const [main, cross] = startAxis === "vertical" ? [1, 0] : [0, 1];
  const counts = gridShape(node, space.size);
  counts[main] = Math.min(counts[main], children.length);
  counts[cross] = Math.ceil(children.length / counts[main]);
  const size = pair((axis) => cellOf(node.style, axis)[0]);
  const [corner, aligned] = [alignmentOf(startCorner), alignmentOf(childAlignment)];
  return children.map((_, n) => ({
    size,
    at: pair((axis) => {
      const [, gap] = cellOf(node.style, axis);
      const step = axis === main ? n % counts[main] : Math.floor(n / counts[main]);
      const spare = space.size[axis] + gap - counts[axis] * (size[axis] + gap);
      return (
        space.at[axis] +
        spare * aligned[axis] +
        (corner[axis] ? counts[axis] - 1 - step : step) * (size[axis] + gap)
      );
    }),
  }));
}

/** A table's rows or columns have the sizes that they were given, and those with none share the rest. */
const tracks = (sizes: number[], space: number, spacing = 0) =>
  shareOut(
    sizes.map((size) => ({ least: size, preferred: size, flexible: size > 0 ? 0 : 1 })),
    space,
    spacing,
    0,
  );

const spanOf = ({ style }: Node) => clamp(Math.floor(style.columnSpan ?? 1), 1, 256);

interface InTable {
  style: Style;
  columns: Pair[];
}

function columnsOf(table: Node, width: number): InTable {
  const { style } = table;
  const count = laidOut(table).reduce((most, row) => Math.max(most, sum(laidOut(row), spanOf)), 0);
  const widths = Array.from({ length: Math.min(count, 4096) }, (_, n) => style.columnWidths?.[n] ?? 0);
  return { style, columns: tracks(widths, width, style.cellSpacing) };
}

function placeCells(row: Node, height: number, { columns }: InTable): Place[] {
  let next = 0;
  return laidOut(row).map((cell) => {
    const [start] = columns[Math.min(next, columns.length - 1)];
    next += spanOf(cell);
    const [last, wide] = columns[Math.min(next, columns.length) - 1];
    return { at: [start, 0], size: [last + wide - start, height] };
  });
}

function placesIn(node: Node, size: Pair, table: InTable | undefined): Place[] | undefined {
  const { widget, style } = node;
  const global =
    widget.tag === "cell" &&
    table &&
    table.style.useGlobalCellPadding !== false &&
    !style.overrideGlobalCellPadding;
  const space = inside(size, global ? table.style.cellPadding : style.padding);
  const along = rowAxis(node);
  if (along !== undefined) return placeInRow(node, space, along);
  if (widget.tag === "gridlayout") return placeInGrid(node, space);
  if (widget.tag === "row" && table) return placeCells(node, size[1], table);
  if (widget.tag === "panel" && style.padding) return laidOut(node).map(() => space);
  if (widget.tag !== "tablelayout") return undefined;
  const heights = laidOut(node).map((row) => row.style.preferredHeight ?? 0);
  return tracks(heights, space.size[1], style.cellSpacing).map(([at, high]) => ({
    at: [space.at[0], space.at[1] + at],
    size: [space.size[0], high],
  }));
}

const known = new WeakMap<Node, Box>();

const samePair = (a: Pair, b: Pair) => a[0] === b[0] && a[1] === b[1];

function boxOf(node: Node, { at, size: wanted, pivot = [0.5, 0.5] }: Place, table?: InTable): Box {
  const size = pair((axis) => Math.max(0, wanted[axis]));
  const before = known.get(node);
  // A row's cells also depend on the other rows.
  const inRow = table && node.widget.tag === "row";
  if (
    before &&
    !inRow &&
    before.table === table?.style &&
    samePair(before.at, at) &&
    samePair(before.size, size)
  )
    return before;
  const places = placesIn(node, size, table);
  const inner =
    node.widget.tag === "tablelayout"
      ? columnsOf(node, inside(size, node.style.padding).size[0])
      : inRow
        ? table
        : undefined;
  let next = 0;
  const children = node.children.map((child) =>
    places && !child.style.ignoreLayout
      ? boxOf(child, places[next++], inner)
      : boxOf(child, placeFreely(child, size, scrolls(node))),
  );
  const box = { node, at, size, pivot, table: table?.style, children };
  known.set(node, box);
  return box;
}

/** Lays out the roots of an XML on a canvas. A box in which nothing has changed is the same object as before. */
export function layOut(roots: readonly Node[], canvas: Pair): Box[] {
  return roots.map((root) => boxOf(root, placeFreely(root, canvas)));
}
