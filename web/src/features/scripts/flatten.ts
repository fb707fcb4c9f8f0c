// Turns what is on a piece into flat patches in a script's local space, with Z negated.
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { GLYPH_HEIGHT, type Glyphs, glyphsIn, MARGIN } from "./glyphs";
import { type Box, layOut, scrolls } from "./layout";
import { type Colors, type Fill, isClear, type Mark, marksOf, pieceMarksOf, type Writing } from "./marks";
import type { Pictures } from "./pictures";
import { AXES, type Axis, clamp, type Pair, pair, type Rect } from "./rect";
import { ASCENT, widthOf } from "./text";
import type { Node } from "./tree";

/** A corner and two edges, as nine numbers. */
export type Patch = number[];

export interface Quad {
  patch: Patch;
  colors: Colors;
  shape: readonly number[];
  /** A fill has none. */
  source?: "glyphs" | { image: string };
  /** The id of the widget whose state chooses among the colours. */
  owner: string;
}

/** Where a widget can be pointed at. */
export interface Area {
  patch: Patch;
  node: Node;
  /** For a scroll bar: the axis, and how far its view can scroll. */
  scroll?: { axis: Axis; most: number };
}

/** One button, one input or one root of the XML. */
export interface Sheet {
  quads: Quad[];
  areas: Area[];
  /** It stands for the whole, when that is lifted out of its piece. */
  patch: Patch;
}

export interface Resources {
  glyphs: Glyphs;
  pictures: Pictures;
  /** By the id of a scroll view and an axis. */
  scrolled: ReadonlyMap<string, number>;
}

/** How many of a button's units, and of the XML's pixels, make one of the piece's. */
const [BUTTON_UNITS, XML_UNITS] = [500, 100];
const XML_CANVAS: Pair = [100, 100];
const BAR = 14;

/** Lays a drawing, whose Y points down and whose Z points away from its reader, on the ground. */
const laid = (units: number) =>
  new Matrix4().makeRotationX(Math.PI / 2).scale(new Vector3().setScalar(1 / units));

function transform(
  at: readonly number[],
  degrees: readonly number[],
  [x = 1, y = x, z = 1]: readonly number[] = [],
): Matrix4 {
  const [pitch, yaw, roll] = degrees.map((angle) => angle * MathUtils.DEG2RAD);
  const rotation = new Quaternion().setFromEuler(new Euler(pitch, yaw, roll, "YXZ"));
  return new Matrix4().compose(new Vector3(...at), rotation, new Vector3(x, y, z));
}

function patchOf({ elements: m }: Matrix4, { at: [x, y], size: [wide, high] }: Rect): Patch {
  const xyz = (of: (n: number) => number) => [of(0), of(1), of(2)];
  return [
    ...xyz((n) => m[12 + n] + x * m[n] + y * m[4 + n]),
    ...xyz((n) => wide * m[n]),
    ...xyz((n) => high * m[4 + n]),
  ];
}

function cut(rect: Rect, clip: Rect | undefined): Rect {
  if (!clip) return rect;
  const at = pair((axis) => Math.max(rect.at[axis], clip.at[axis]));
  const end = (of: Rect, axis: Axis) => of.at[axis] + of.size[axis];
  return { at, size: pair((axis) => Math.max(0, Math.min(end(rect, axis), end(clip, axis)) - at[axis])) };
}

/** Draws on one element. `clip` is what a scroll view around it leaves, in its own space. */
class Pen {
  constructor(
    private readonly sheet: Sheet,
    private readonly resources: Resources,
    private readonly matrix: Matrix4,
    private readonly owner: string,
    private readonly clip?: Rect,
  ) {}

  draw(marks: Mark[]): void {
    for (const mark of marks) {
      if (!("line" in mark)) this.fill(mark);
      else {
        for (const { color, by } of mark.shadows)
          this.write({ ...mark, at: pair((axis) => mark.at[axis] + by[axis]) }, color);
        this.write(mark);
      }
    }
  }

  offer(node: Node, rect: Rect, scroll?: Area["scroll"]): void {
    const shown = cut(rect, this.clip);
    if (shown.size[0] * shown.size[1] > 0)
      this.sheet.areas.push({ node, patch: patchOf(this.matrix, shown), scroll });
  }

  private add(
    rect: Rect,
    colors: Colors,
    radius: number,
    source?: Quad["source"],
    cell: readonly number[] = [0, 0, 1, 1],
  ): void {
    const shown = cut(rect, this.clip);
    if (!(shown.size[0] * shown.size[1] > 0)) return;
    const scale = pair((axis) => cell[2 + axis] / rect.size[axis]);
    const shape = source
      ? [
          ...pair((axis) => cell[axis] + (shown.at[axis] - rect.at[axis]) * scale[axis]),
          ...pair((axis) => shown.size[axis] * scale[axis]),
        ]
      : [...shown.size, Math.min(radius, shown.size[0] / 2, shown.size[1] / 2), 0];
    this.sheet.quads.push({ patch: patchOf(this.matrix, shown), colors, shape, source, owner: this.owner });
  }

  private fill(fill: Fill): void {
    const { image, keepsAspect, colors, radius = 0 } = fill;
    const loaded = image && keepsAspect ? this.resources.pictures.get(image)?.image : undefined;
    let rect: Rect = fill;
    if (loaded) {
      const scale = Math.min(fill.size[0] / loaded.width, fill.size[1] / loaded.height);
      const size: Pair = [loaded.width * scale, loaded.height * scale];
      rect = { size, at: pair((axis) => fill.at[axis] + (fill.size[axis] - size[axis]) / 2) };
    }
    if (!isClear(fill)) this.add(rect, colors, radius, image ? { image } : undefined);
  }

  private write({ at, line, color }: Writing, shadow?: string): void {
    let [x] = at;
    for (const run of line.runs) {
      const { size, shift = 0 } = run;
      const ink = shadow ?? run.color ?? color;
      const baseline = at[1] + line.size * (ASCENT - (shift > 0 ? 0.33 : 0.15 * shift));
      for (const [wanted, above] of [
        [run.underline, -0.08],
        [run.strike, 0.3],
      ] as const)
        if (wanted)
          this.add({ at: [x, baseline - above * size], size: [run.width, size / 14] }, [ink, ink, ink], 0);
      for (const text of glyphsIn(run.text)) {
        const wide = widthOf(text, run) * size;
        const glyph = text.trim() && !ink.endsWith("00") ? this.resources.glyphs.get(text, run) : undefined;
        const tint = glyph?.colored && !shadow ? `#ffffff${ink.slice(7)}` : ink;
        const rect: Rect = {
          at: [x - MARGIN * size, baseline - (ASCENT + MARGIN) * size],
          size: [wide + 2 * MARGIN * size, GLYPH_HEIGHT * size],
        };
        if (glyph) this.add(rect, [tint, tint, tint], 0, "glyphs", glyph.cell);
        x += wide;
      }
    }
  }
}

/** A button's X runs the other way from its object's, and it is read from the object's +Z. */
function flattenButton(node: Node, resources: Resources): Sheet {
  const { position = [0, 0, 0], rotation: [x, y, z] = [0, 0, 0], scale, width, height } = node.style;
  const size: Pair = [width?.pixels ?? 0, height?.pixels ?? 0];
  const matrix = new Matrix4()
    .makeRotationY(Math.PI)
    .multiply(transform(position, [-x, -y, z], scale))
    .multiply(laid(BUTTON_UNITS));
  const sheet: Sheet = { quads: [], areas: [], patch: patchOf(matrix, { at: [0, 0], size: [1, 1] }) };
  const pen = new Pen(
    sheet,
    resources,
    matrix.multiply(new Matrix4().makeTranslation(-size[0] / 2, -size[1] / 2, 0)),
    node.widget.id,
  );
  pen.draw(pieceMarksOf(node, size));
  pen.offer(node, { at: [0, 0], size });
  return sheet;
}

/** `outer` leads from the parent's top left corner, and `clip` is in that space. */
function flattenBox(box: Box, sheet: Sheet, resources: Resources, outer: Matrix4, clip?: Rect): void {
  const { node, at, size } = box;
  const { position = [], rotation: [x = 0, y = 0, z = 0] = [], scale, tooltip } = node.style;
  const pivot = pair((axis) => box.pivot[axis] * size[axis]);
  const matrix = outer
    .clone()
    .multiply(transform([at[0] + pivot[0], at[1] + pivot[1], position[2] ?? 0], [-x, y, -z], scale))
    .multiply(new Matrix4().makeTranslation(-pivot[0], -pivot[1], 0));
  const whole: Rect = { at: [0, 0], size };
  const own =
    clip && !(x || y || z || scale)
      ? { at: pair((axis) => clip.at[axis] - at[axis]), size: clip.size }
      : undefined;
  const pen = new Pen(sheet, resources, matrix, node.widget.id, own);
  if (sheet.patch.length === 0) sheet.patch = patchOf(matrix, { at: pivot, size: [1, 1] });
  pen.draw(marksOf(box));
  if (tooltip || node.widget.events || /button|toggle$|input|slider|dropdown/.test(node.widget.tag ?? ""))
    pen.offer(node, whole);

  const scrolling = scrolls(node);
  const beyond = pair((axis) =>
    scrolling?.[axis]
      ? box.children.reduce(
          (most, child) => Math.max(most, child.at[axis] + child.size[axis] - size[axis]),
          0,
        )
      : 0,
  );
  const scrolled = pair((axis) => clamp(resources.scrolled.get(node.widget.id + axis) ?? 0, 0, beyond[axis]));
  const view = scrolling || node.widget.tag === "mask" ? cut(whole, own) : own;
  const inner = matrix.clone().multiply(new Matrix4().makeTranslation(-scrolled[0], -scrolled[1], 0));
  for (const child of box.children)
    flattenBox(
      child,
      sheet,
      resources,
      inner,
      view && { at: pair((axis) => view.at[axis] + scrolled[axis]), size: view.size },
    );
  for (const axis of AXES) if (beyond[axis] > 0) drawScrollBar(pen, box, axis, scrolled[axis], beyond[axis]);
}

function drawScrollBar(pen: Pen, { node, size }: Box, axis: Axis, scrolled: number, most: number): void {
  const part = (from: number, length: number): Rect => ({
    at: pair((each) => (each === axis ? from : size[each] - BAR)),
    size: pair((each) => (each === axis ? length : BAR)),
  });
  const share = size[axis] / (size[axis] + most);
  pen.draw([
    { ...part(0, size[axis]), colors: ["#00000060", "#00000060", "#00000060"] },
    {
      ...part(scrolled * share, size[axis] * share),
      colors: ["#d0d0d0ff", "#ffffffff", "#ffffffff"],
      radius: BAR / 2,
    },
  ]);
  pen.offer(node, part(0, size[axis]), { axis, most });
}

export function flatten(node: Node, resources: Resources): Sheet {
  if (node.widget.type !== "element") return flattenButton(node, resources);
  const sheet: Sheet = { quads: [], areas: [], patch: [] };
  const centred = laid(XML_UNITS).multiply(
    new Matrix4().makeTranslation(-XML_CANVAS[0] / 2, -XML_CANVAS[1] / 2, 0),
  );
  flattenBox(layOut([node], XML_CANVAS)[0], sheet, resources, centred);
  return sheet;
}
