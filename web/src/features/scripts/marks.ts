// What each element looks like, as fills and lines of text. The screen and the pieces draw the same marks.
import type { Span, Style } from "../../net";
import type { Box } from "./layout";
import { alignmentOf, clamp, inside, type Pair, type Rect } from "./rect";
import { breakLines, fitLines, heightOf, LEADING, type Line } from "./text";
import type { Node } from "./tree";

/** A colour at rest, under the pointer and while pressed. */
export type Colors = readonly [string, string, string];

export interface Fill extends Rect {
  colors: Colors;
  radius?: number;
  /** An asset, which the colours tint. */
  image?: string;
  keepsAspect?: boolean;
}

export interface Writing {
  /** The top left corner of the line. */
  at: Pair;
  line: Line;
  color: string;
  /** Copies that are drawn first, each a little aside. */
  shadows: { color: string; by: Pair }[];
}

export type Mark = Fill | Writing;

const [WHITE, INK, BLACK] = ["#ffffffff", "#323232ff", "#000000ff"];
/** Stands in for an image that the game came without. */
const MISSING = "#a8a8a890";
const RADIUS = 4;

export const channelsOf = (hex: string) =>
  [1, 3, 5, 7].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

function multiplied(a: string, b: string): string {
  const other = channelsOf(b);
  return `#${channelsOf(a)
    .map((part, n) =>
      Math.round((part * other[n]) / 255)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}

const still = (color: string): Colors => [color, color, color];

export const isClear = ({ colors }: Fill) => colors.every((color) => color.endsWith("00"));

/** A control's colours tint its own colour, as in Unity. */
function controlColors({ colors = [], interactable }: Style, color = WHITE): Colors {
  const rest = colors[0] || WHITE;
  if (interactable === false) return still(multiplied(color, colors[3] || multiplied(rest, "#c8c8c880")));
  const [over, down] = [
    colors[1] || multiplied(rest, "#e8e8e8ff"),
    colors[2] || multiplied(rest, "#c8c8c8ff"),
  ];
  return [multiplied(color, rest), multiplied(color, over), multiplied(color, down)];
}

function write(
  lines: Line[],
  { at, size }: Rect,
  alignment: string,
  color: string,
  shadows: Writing["shadows"] = [],
): Writing[] {
  const [across, down] = alignmentOf(alignment);
  let top = at[1] + (size[1] - heightOf(lines)) * down;
  return lines.map((line) => {
    top += line.size * LEADING;
    return { at: [at[0] + (size[0] - line.width) * across, top - line.size * LEADING], line, color, shadows };
  });
}

function shadowsOf(
  style: Style,
  shadow: string | undefined,
  outline: string | undefined,
): Writing["shadows"] {
  const [[x = 1, y = -1], [wide = 1, high = wide]] = [style.shadowDistance ?? [], style.outlineSize ?? []];
  const corners = [-1, 1].flatMap((right) => [-1, 1].map((down): Pair => [right * wide, down * high]));
  return [
    ...(shadow ? [{ color: shadow, by: [x, -y] as Pair }] : []),
    ...(outline ? corners.map((by) => ({ color: outline, by })) : []),
  ];
}

/** The text of a control. */
function label(
  text: readonly Span[] | undefined,
  style: Style,
  rect: Rect,
  alignment = "",
  color = style.textColor ?? INK,
): Writing[] {
  if (!text) return [];
  const shadows = shadowsOf(style, style.textShadow, style.textOutline);
  return write(fitLines(text, style, ...rect.size), rect, style.textAlignment ?? alignment, color, shadows);
}

function picture(rect: Rect, image: string | undefined, colors: Colors, more: Partial<Fill> = {}): Fill {
  return image ? { ...rect, colors, image, keepsAspect: more.keepsAspect } : { ...rect, ...more, colors };
}

/** A fill for the whole box, with its shadow and its outline behind it. */
function backdrop(style: Style, size: Pair, colors: Colors, radius = 0, image = style.image): Fill[] {
  const fill = picture({ at: [0, 0], size }, image, colors, { radius, keepsAspect: style.preserveAspect });
  if (isClear(fill)) return [];
  const behind = shadowsOf(style, style.shadow, style.outline).map(({ color, by }) => ({
    ...fill,
    at: by,
    colors: still(multiplied(color, `#ffffff${colors[0].slice(7)}`)),
  }));
  return [...behind, fill];
}

function plainBackdrop({ node: { widget, style }, size, table }: Box): Fill[] {
  let [color, image] = [style.color, style.image];
  if (widget.tag === "cell" && table && !style.dontUseTableCellBackground)
    [color, image] = [table.cellBackgroundColor ?? "#ffffff66", table.cellBackgroundImage];
  if (widget.tag === "row" && table && !style.dontUseTableRowBackground)
    [color, image] = [table.rowBackgroundColor, table.rowBackgroundImage];
  if (image || widget.tag === "image") color ??= WHITE;
  if (image === "") color = multiplied(color ?? WHITE, MISSING);
  return color ? backdrop(style, size, still(color), 0, image ?? "") : [];
}

function button({ widget, style }: Node, size: Pair): Mark[] {
  let colors = controlColors(style, style.color);
  if (widget.tag === "togglebutton") {
    const own = style.isOn ? style.selectedBackgroundColor : style.deselectedBackgroundColor;
    colors = own ? controlColors({}, own) : style.isOn ? still(colors[2]) : colors;
  }
  const marks: Mark[] = backdrop(style, size, colors, RADIUS);
  const rect = inside(size, style.padding);
  if (style.icon) {
    const wide = widget.text ? (style.iconWidth ?? Math.min(rect.size[1], rect.size[0] / 2)) : rect.size[0];
    const left = style.iconAlignment !== "right";
    const at: Pair = [rect.at[0] + (left ? 0 : rect.size[0] - wide), rect.at[1]];
    marks.push({
      at,
      size: [wide, rect.size[1]],
      image: style.icon,
      keepsAspect: true,
      colors: still(style.iconColor ?? WHITE),
    });
    rect.at[0] += left ? wide : 0;
    rect.size[0] -= wide;
  }
  return [...marks, ...label(widget.text, style, rect)];
}

function toggle({ widget, style }: Node, size: Pair): Mark[] {
  const [wide, high] = [style.toggleWidth ?? 20, style.toggleHeight ?? 20];
  const box: Rect = { at: [0, (size[1] - high) / 2], size: [wide, high] };
  const tick = style.isOn
    ? write(breakLines([{ text: "✓", bold: true }], 0.85 * Math.min(wide, high)), box, "", INK)
    : [];
  const beside = label(widget.text, style, inside(size, [wide + 4, 0]), "left", style.textColor ?? BLACK);
  return [{ ...box, colors: controlColors(style), radius: RADIUS }, ...tick, ...beside];
}

/** The axis of a slider, and whether its values fall along it. */
export const wayOf = ({ direction = "" }: Style) =>
  ({ axis: direction.includes("bottom") ? 1 : 0, falls: /^(right|bottom)/.test(direction) }) as const;

function slider({ style }: Node, size: Pair): Mark[] {
  const { minValue = 0, maxValue = 1, value = 0 } = style;
  const { axis, falls } = wayOf(style);
  const [long, thick] = [size[axis], size[1 - axis]];
  const handle = Math.min(20, thick, long);
  const share = clamp((value - minValue) / (maxValue - minValue) || 0, 0, 1);
  const part = (from: number, length: number, wide: number, colors: Colors): Fill => {
    const start = falls ? long - from - length : from;
    const [at, extent]: Pair[] = [
      [start, (thick - wide) / 2],
      [length, wide],
    ];
    return {
      at: axis ? [at[1], at[0]] : at,
      size: axis ? [extent[1], extent[0]] : extent,
      colors,
      radius: handle / 2,
    };
  };
  return [
    part(0, long, thick / 2, still(style.backgroundColor ?? "#c8c8c8ff")),
    part(0, share * (long - handle) + handle / 2, thick / 2, still(style.fillColor ?? WHITE)),
    part(share * (long - handle), handle, thick, controlColors(style, style.handleColor)),
  ];
}

function progressBar({ style }: Node, size: Pair): Mark[] {
  const percentage = clamp(style.percentage ?? 0, 0, 100);
  const done: Rect = { at: [0, 0], size: [(size[0] * percentage) / 100, size[1]] };
  const format = style.percentageTextFormat?.[0].text ?? "0.00";
  const text = `${percentage.toFixed(Math.min(6, /\.(0+)/.exec(format)?.[1].length ?? 0))}%`;
  return [
    ...backdrop(style, size, still(style.color ?? WHITE), RADIUS),
    picture(done, style.fillImage, still(style.fillImageColor ?? WHITE), { radius: RADIUS }),
    ...(style.showPercentageText === false
      ? []
      : label([{ text }], style, inside(size), "", style.textColor ?? BLACK)),
  ];
}

export const FIELD_PADDING = [6, 6, 2, 2];

export const isMultiline = ({ lineType = "" }: Style) => lineType.startsWith("multi");

/** What an input shows while nobody types in it. */
function entered({ widget, style }: Node, rect: Rect, alignment: string): Writing[] {
  const color = style.textColor ?? INK;
  const wrapped = { ...style, horizontalOverflow: "wrap" };
  return widget.text
    ? label(widget.text, wrapped, rect, alignment, color)
    : label(style.placeholder, wrapped, rect, alignment, multiplied(color, "#ffffff80"));
}

/** The marks of an XML element, without its children's. */
export function marksOf(box: Box): Mark[] {
  const { node, size } = box;
  const { widget, style } = node;
  const field = () => backdrop(style, size, controlColors(style, style.color), RADIUS);
  switch (widget.tag) {
    case "text": {
      const lines = widget.text ? fitLines(widget.text, style, ...size) : [];
      return write(
        lines,
        inside(size),
        style.alignment ?? "",
        style.color ?? INK,
        shadowsOf(style, style.shadow, style.outline),
      );
    }
    case "button":
    case "togglebutton":
      return button(node, size);
    case "toggle":
      return toggle(node, size);
    case "slider":
      return slider(node, size);
    case "progressbar":
      return progressBar(node, size);
    case "inputfield":
      return [
        ...field(),
        ...entered(node, inside(size, FIELD_PADDING), isMultiline(style) ? "upperleft" : "left"),
      ];
    case "dropdown":
      return [
        ...field(),
        ...label(
          [{ text: widget.value ?? "" }],
          style,
          inside(size, [8, 22]),
          "left",
          style.textColor ?? BLACK,
        ),
        ...write(breakLines([{ text: "▼" }], 10), inside(size, [8]), "right", style.arrowColor ?? BLACK),
      ];
    default:
      return plainBackdrop(box);
  }
}

/** The marks of a button or an input on a piece, in a script's units. */
export function pieceMarksOf(node: Node, size: Pair): Mark[] {
  const { widget, style } = node;
  const colors = controlColors(style);
  const fills = size[0] * size[1] > 0 ? backdrop({}, size, colors, 30) : [];
  const color = style.textColor ?? BLACK;
  if (widget.type === "input") return [...fills, ...entered(node, inside(size, [12]), "upperleft")];
  const lines = widget.text ? breakLines(widget.text, style.fontSize ?? 100) : [];
  return [...fills, ...write(lines, inside(size), "", color)];
}
