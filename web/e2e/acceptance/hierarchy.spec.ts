import type { SceneEntity } from "../../src/net";
import { expect, test } from "../fixtures";
import { Designer, editorWindow } from "../fixtures/designer";

/** With the player's avatar, 10,000. */
const entities = Array.from({ length: 9999 }, (_, n): SceneEntity => {
  const root = n % 5 === 0;
  return {
    id: `e${n}`,
    prefab: "block",
    label: `Piece ${n}`,
    size: [0.1, 0.1, 0.1],
    ...(root
      ? { position: [((n / 5) % 50) * 0.4 - 10, 0.05, Math.floor(n / 250) * 0.35 - 7], locked: true }
      : { position: [0, 0.1, 0], parent: `e${n - 1}` }),
  };
});

test("the hierarchy stays quick at 10,000 entities", async ({ server, visit }) => {
  const maker = new Designer((await visit((await server.room({ entities })).ownerUrl, editorWindow)).page);
  // Software rendering takes many seconds over one frame of so many pieces.
  maker.page.setDefaultTimeout(180_000);
  await maker.join("Ada");
  const { hierarchy } = await maker.startEditing();

  // From the event until the rows are in the page and laid out, without the drawing of the table.
  const medians = await hierarchy.evaluate(async (panel) => {
    const [search, tree] = [panel.querySelector("input"), panel.querySelector("[role=tree]")];
    if (!search || !tree) throw new Error("The hierarchy lacks its search or its tree.");
    const median = async (act: (n: number) => void) => {
      const times: number[] = [];
      for (let n = 0; n < 21; n++) {
        const shown = new Promise((resolve) =>
          new MutationObserver(resolve).observe(tree, { childList: true, subtree: true }),
        );
        const start = performance.now();
        act(n);
        await shown;
        tree.getBoundingClientRect();
        times.push(performance.now() - start);
      }
      return times.sort((a, b) => a - b)[10];
    };
    return {
      scroll: await median((n) => {
        tree.scrollTop = (n + 1) * 13_000;
        tree.dispatchEvent(new Event("scroll"));
      }),
      search: await median((n) => {
        search.value = n % 2 ? "piece" : "piece 7";
        search.dispatchEvent(new Event("input"));
      }),
    };
  });
  console.log(`median ms: scroll ${medians.scroll.toFixed(1)}, search ${medians.search.toFixed(1)}`);
  expect(medians.scroll).toBeLessThan(50);
  expect(medians.search).toBeLessThan(200);
  expect(await hierarchy.getByRole("treeitem").count()).toBeLessThan(40);
});
