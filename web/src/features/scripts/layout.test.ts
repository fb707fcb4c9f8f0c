import { expect, test, vi } from "vitest";
import type { Style, Widget } from "../../net";
import { fit } from "./fit";
import { type Box, layOut } from "./layout";
import { fitLines } from "./text";
import { Forest, type Node } from "./tree";

// With no canvas to measure on, each character is half as wide as its font is high.
vi.stubGlobal(
  "OffscreenCanvas",
  class {
    getContext = () => null;
  },
);

const element = (tag: string, style: Style = {}, ...children: Node[]): Node => ({
  widget: { id: tag, type: "element", tag },
  style,
  children,
});
const sized = (width: number, height: number): Style => ({
  width: { pixels: width },
  height: { pixels: height },
});
const leaf = (style?: Style) => element("image", style);

/** Each leaf as "left top width height", on the canvas. */
function leaves(boxes: Box[], [x, y] = [0, 0]): string[] {
  return boxes.flatMap(({ at, size, children }) =>
    children.length > 0
      ? leaves(children, [x + at[0], y + at[1]])
      : [[x + at[0], y + at[1], ...size].map(Math.round).join(" ")],
  );
}

test.each<[string, Node, string[]]>([
  ["an element fills its parent", leaf(), ["0 0 400 200"]],
  [
    "it is centred, and a size may be a share",
    leaf({ width: { percent: 50 }, height: { pixels: 20 } }),
    ["100 90 200 20"],
  ],
  [
    "an offset points right and up",
    leaf({ ...sized(40, 20), rectAlignment: "lowerright", offsetXY: [-10, 5] }),
    ["350 175 40 20"],
  ],
  [
    "anchors stretch it",
    leaf({ anchorMin: [0, 0.5], anchorMax: [0.5, 1], offsetMin: [10, 10], offsetMax: [0, -20] }),
    ["10 20 190 70"],
  ],
  [
    "a row shares its space evenly",
    element("horizontallayout", { padding: [10, 20, 5, 15], spacing: [10] }, leaf(), leaf()),
    ["10 5 180 180", "200 5 180 180"],
  ],
  [
    "preferred sizes come first, and the rest goes to what is flexible",
    element(
      "verticallayout",
      { childForceExpandHeight: false },
      leaf({ preferredHeight: 50 }),
      leaf({ flexibleHeight: 1 }),
      leaf({ flexibleHeight: 2 }),
    ),
    ["0 0 400 50", "0 50 400 50", "0 100 400 100"],
  ],
  [
    "too little space shrinks each towards its least",
    element(
      "horizontallayout",
      {},
      leaf({ minWidth: 200, preferredWidth: 400 }),
      leaf({ preferredWidth: 200 }),
    ),
    ["0 0 300 200", "300 0 100 200"],
  ],
  [
    "what does not expand is aligned, and what ignores the layout is free",
    element(
      "horizontallayout",
      { childForceExpandWidth: false, childAlignment: "middleright" },
      leaf({ ...sized(10, 10), ignoreLayout: true }),
      leaf({ preferredWidth: 30 }),
    ),
    ["195 95 10 10", "370 0 30 200"],
  ],
  [
    "a grid wraps",
    element("gridlayout", { cellSize: [150, 40], spacing: [10, 5] }, leaf(), leaf(), leaf()),
    ["0 0 150 40", "160 0 150 40", "0 45 150 40"],
  ],
  [
    "one number spaces both its axes",
    element("gridlayout", { cellSize: [300, 40], spacing: [10] }, leaf(), leaf()),
    ["0 0 300 40", "0 50 300 40"],
  ],
  [
    "a grid starts in its corner, along its axis",
    element(
      "gridlayout",
      { cellSize: [10, 10], constraint: "fixedrowcount", startAxis: "vertical", startCorner: "lowerleft" },
      leaf(),
      leaf(),
      leaf(),
    ),
    ["0 10 10 10", "0 0 10 10", "10 10 10 10"],
  ],
  [
    "a table has widths, heights, spans and padding",
    element(
      "tablelayout",
      { columnWidths: [100, 0], cellSpacing: 10, cellPadding: [2, 2, 2, 2] },
      element("row", { preferredHeight: 30 }, element("cell", {}, leaf()), element("cell", {}, leaf())),
      element("row", {}, element("cell", { columnSpan: 2 }, leaf())),
    ),
    ["2 2 96 26", "112 2 286 26", "2 42 396 156"],
  ],
  [
    "a scroll view's content starts at the top, and has the height that it needs",
    element(
      "verticalscrollview",
      {},
      element("verticallayout", {}, leaf({ preferredHeight: 150 }), leaf({ preferredHeight: 150 })),
    ),
    ["0 0 400 150", "0 150 400 150"],
  ],
])("%s", (_, root, want) => {
  expect(leaves(layOut([root], [400, 200]))).toEqual(want);
});

test.each<[string, Style, number, string[]]>([
  ["text wraps between words", {}, 40, ["one two", "three"]],
  ["it stays on one line where the second would be cut off", {}, 10, ["one two three"]],
  ["it is cut off if it was told to wrap", { horizontalOverflow: "wrap" }, 10, ["one two"]],
  ["the best fit is the largest size", { resizeTextForBestFit: true }, 100, ["one", "two", "three"]],
])("%s", (_, style, height, want) => {
  const lines = fitLines([{ text: "one two three" }], { fontSize: 10, ...style }, 50, height);
  expect(lines.map(({ runs }) => runs[0].text)).toEqual(want);
});

test.each<[string, Node[], number, boolean]>([
  ["a small panel keeps a readable scale on a phone", [leaf(sized(300, 300))], 0.8, false],
  ["a larger one shrinks to fit", [leaf(sized(550, 300))], 0.64, false],
  [
    "panels in two corners are kept apart",
    ["upperleft", "upperright"].map((rectAlignment) => leaf({ ...sized(270, 50), rectAlignment })),
    0.64,
    false,
  ],
  ["one that would become too small scrolls", [leaf(sized(1200, 300))], 0.55, true],
  [
    "one that is parked off the screen does not count",
    [leaf({ ...sized(100, 100), offsetXY: [5000, 0] })],
    0.8,
    false,
  ],
])("%s", (_, roots, scale, scrolls) => {
  const fitted = fit(roots, [360, 600]);
  expect(fitted.scale).toBeCloseTo(scale, 1);
  expect(fitted.canvas[0] * fitted.scale > 361).toBe(scrolls);
});

test("widgets form trees in their order, in which only what has changed is new", () => {
  const widget = (id: string, parent?: string, after?: string): Widget => ({
    id,
    type: "element",
    parent,
    after,
  });
  const [a, b, x, y] = [widget("a"), widget("b", undefined, "a"), widget("x", "b"), widget("y", "b", "x")];
  const forest = new Forest();
  const first = forest.grow([y, b, x, a]);
  expect([first, first[1].children].map((nodes) => nodes.map(({ widget }) => widget))).toEqual([
    [a, b],
    [x, y],
  ]);
  const second = forest.grow([{ ...y }, b, x, a]);
  expect([
    second[0] === first[0],
    second[1] === first[1],
    second[1].children[0] === first[1].children[0],
  ]).toEqual([true, false, true]);
});
