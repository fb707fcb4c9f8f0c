import { expect, test } from "vitest";
import { type Box, Draft } from "./draft";
import { dragged, type Grip } from "./dragging";
import { gridFor, marksOf, papers, placeOf, type Size } from "./imposition";

test.each<[Size, number, number]>([
  [[63, 88], 9, 9],
  [[88, 63], 9, 9],
  [[70, 120], 4, 4],
  [[190, 190], 1, 1],
])(
  "cards of %j fill A4 and Letter, with marks only in the margins and backs behind faces",
  (card, ...counts) => {
    for (const [i, paper] of [papers.A4, papers.Letter].entries()) {
      const grid = gridFor(card, paper);
      expect(grid.columns * grid.rows).toBe(counts[i]);
      const [left, top] = placeOf(grid, 0);
      expect(placeOf(grid, 0, true)[0] + card[0]).toBeCloseTo(grid.page[0] - left);
      expect(marksOf(grid)).toHaveLength(2 * (grid.columns + grid.rows + 2));
      for (const [x, y] of marksOf(grid).flat())
        expect(Math.min(x, grid.page[0] - x) < left - 0.5 || Math.min(y, grid.page[1] - y) < top - 0.5).toBe(
          true,
        );
    }
  },
);

test.each<[string, Grip | undefined, [number, number], Box]>([
  ["a box moves in quarters of a millimetre", undefined, [3.1, 4.2], [13, 14.25, 10, 10]],
  ["it catches on the middle of the card", undefined, [16.1, 4], [26.5, 14, 10, 10]],
  ["a near edge moves alone", [-1, 0], [2, 9], [12, 10, 8, 10]],
  ["an edge does not pass its opposite", [-1, 1], [15, -15], [19, 10, 1, 1]],
])("%s", (_, grip, by, want) => {
  expect(dragged([10, 10, 10, 10], grip, by, [63, 88], []).box).toEqual(want);
});

test("a run of like changes is one step for undo", () => {
  const draft = new Draft({ size: [63, 88], layers: [{ box: [0, 0, 9, 9], text: "" }] });
  draft.selected.value = 0;
  for (const changes of [{ bold: true }, { text: "a" }, { text: "ab" }]) draft.changeLayer(changes);
  draft.travel(-1);
  expect(draft.layer.value).toMatchObject({ bold: true, text: "" });
  draft.travel(1);
  expect(draft.layer.value?.text).toBe("ab");
});
