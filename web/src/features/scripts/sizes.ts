// What an element asks of the layout that it is in, by the rules of Unity's layout groups.
import type { Style } from "../../net";
import { type Axis, paddingAlong } from "./rect";
import { breakLines, DEFAULT_SIZE, heightOf, styled, widestOf } from "./text";
import type { Node } from "./tree";

export interface Need {
  least: number;
  preferred: number;
  /** Its share of the space that is left over. */
  flexible: number;
}

export const sum = <T>(items: readonly T[], of: (item: T) => number) =>
  items.reduce((total, item) => total + of(item), 0);

/** The axis along which an element puts its children in a row, if it does. */
export function rowAxis({ widget: { tag } }: Node): Axis | undefined {
  return tag === "verticallayout" ? 1 : tag === "horizontallayout" || tag === "cell" ? 0 : undefined;
}

export const laidOut = ({ children }: Node) => children.filter(({ style }) => !style.ignoreLayout);

export const expands = (style: Style, axis: Axis) =>
  (axis ? style.childForceExpandHeight : style.childForceExpandWidth) ?? true;

/** What a row gives a child. `width` is the child's, where a height is asked for. */
export function needIn(parent: Style, child: Node, axis: Axis, width?: number): Need {
  const need = needOf(child, axis, width);
  if (expands(parent, axis)) return { ...need, flexible: Math.max(need.flexible, 1) };
  // It would vanish, where its author plainly meant a size.
  const meant = (axis ? child.style.height : child.style.width)?.pixels ?? textNeed(child, axis, width);
  return need.preferred + need.flexible > 0 ? need : { ...need, preferred: meant };
}

function textNeed({ widget: { text }, style }: Node, axis: Axis, width?: number): number {
  if (!text) return 0;
  const wraps = axis === 1 && style.horizontalOverflow !== "overflow";
  const lines = breakLines(styled(text, style), style.fontSize ?? DEFAULT_SIZE, wraps ? width : undefined);
  return axis ? heightOf(lines) : widestOf(lines);
}

/** The size of a grid's cells, and the gap between them. One number serves both axes. */
export function cellOf({ cellSize = [], spacing = [] }: Style, axis: Axis): [size: number, gap: number] {
  return [cellSize[axis] ?? cellSize[0] ?? 100, spacing[axis] ?? spacing[0] ?? 0];
}

/** The columns and the rows of a grid that has this much space for its cells. */
export function gridShape(node: Node, space: readonly number[]): [number, number] {
  const { constraint, constraintCount = 2 } = node.style;
  const [count, fixed] = [Math.max(1, laidOut(node).length), Math.max(1, Math.floor(constraintCount))];
  if (constraint === "fixedcolumncount") return [fixed, Math.ceil(count / fixed)];
  if (constraint === "fixedrowcount") return [Math.ceil(count / fixed), fixed];
  const fit = (axis: Axis) => {
    const [cell, gap] = cellOf(node.style, axis);
    return Math.max(1, Math.floor((space[axis] + gap + 0.001) / (cell + gap)) || 1);
  };
  return node.style.startAxis === "vertical" && Number.isFinite(space[1])
    ? [Math.ceil(count / fit(1)), fit(1)]
    : [fit(0), Math.ceil(count / fit(0))];
}

function contentNeed(node: Node, axis: Axis, width?: number): Need {
  const { widget, style } = node;
  const [before, after] = paddingAlong(style.padding, axis);
  const [left, right] = paddingAlong(style.padding, 0);
  const inner = width === undefined ? undefined : width - left - right;
  const fixed = (size: number) => ({ least: 0, preferred: size, flexible: 0 });
  const [children, along] = [laidOut(node), rowAxis(node)];
  if (widget.tag === "text") return fixed(textNeed(node, axis, width));
  if (widget.tag === "tablelayout" && axis === 1) {
    const rows = sum(children, (row) => (row.style.preferredHeight ?? 0) + (style.cellSpacing ?? 0));
    return fixed(before + after + rows - (style.cellSpacing ?? 0));
  }
  if (widget.tag === "gridlayout") {
    const [cell, gap] = cellOf(style, axis);
    const square = Math.ceil(Math.sqrt(children.length)) * (cell + gap);
    const size =
      before +
      after +
      gridShape(node, [inner ?? square, Number.POSITIVE_INFINITY])[axis] * (cell + gap) -
      gap;
    return { ...fixed(size), least: axis ? size : 0 };
  }
  if (along === undefined) return fixed(0);
  const needs = children.map((child) => needIn(style, child, axis, along === 1 ? inner : undefined));
  const total = (of: (need: Need) => number) =>
    along === axis ? sum(needs, of) : needs.reduce((most, need) => Math.max(most, of(need)), 0);
  const around =
    before + after + (along === axis ? (style.spacing?.[0] ?? 0) * Math.max(0, needs.length - 1) : 0);
  return {
    least: around + total(({ least }) => least),
    preferred: around + total(({ preferred }) => preferred),
    flexible: total(({ flexible }) => flexible),
  };
}

const known = [
  new WeakMap<Node, Need & { width?: number }>(),
  new WeakMap<Node, Need & { width?: number }>(),
];

export function needOf(node: Node, axis: Axis, width?: number): Need {
  const before = known[axis].get(node);
  if (before && before.width === width) return before;
  const { style } = node;
  const content = contentNeed(node, axis, width);
  const given = (value: number | undefined, otherwise: number) =>
    value === undefined || value < 0 ? otherwise : value;
  const least = given(axis ? style.minHeight : style.minWidth, content.least);
  const need = {
    least,
    preferred: Math.max(least, given(axis ? style.preferredHeight : style.preferredWidth, content.preferred)),
    flexible: given(axis ? style.flexibleHeight : style.flexibleWidth, content.flexible),
    width,
  };
  known[axis].set(node, need);
  return need;
}
