// These find their way by the page's own menus, buttons and tabs, so a new one is checked with no change here.
import type { Locator, Page } from "@playwright/test";
import type { Scene } from "../../src/net";
import { accessFaults, expect, type Player, test } from "../fixtures";
import { handOf } from "../fixtures/cards";
import { button, phone } from "../fixtures/evening";

const desk = { viewport: { width: 1200, height: 700 }, deviceScaleFactor: 0.25 };

const pieces: Scene["entities"] = [
  { id: "deck", prefab: "deck", position: [-4, 0.6, 0] },
  { id: "card", prefab: "card", face: "QH", position: [-2, 0.01, 0] },
  { id: "note", prefab: "note", text: "Blinds", position: [0.5, 0.1, 0] },
  { id: "wizard", prefab: "wizard", position: [3, 0.75, 0] },
  { id: "counter", prefab: "counter", position: [5, 0.2, 0] },
];
const scene: Scene = {
  name: "All sorts",
  seats: [{ seat: "white" }, { seat: "red" }],
  entities: [
    ...pieces,
    { id: "ace", prefab: "card", face: "AS", hand: "white" },
    { id: "king", prefab: "card", face: "KS", hand: "red" },
  ],
};

/** For each page at a table, a wait until it has no request open. */
const quiet = new WeakMap<Page, () => Promise<void>>();

function countRequests({ page }: Player): void {
  const open = new Set<unknown>();
  page.on("request", (request) => open.add(request));
  page.on("requestfinished", (request) => open.delete(request));
  page.on("requestfailed", (request) => open.delete(request));
  const afterFrame = async () => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    return open.size;
  };
  quiet.set(page, () => expect.poll(afterFrame, { intervals: [50] }).toBe(0));
}

/** Checks what a page shows, once it has fetched its code and stopped fading in. */
async function check(page: Page, what: string): Promise<void> {
  await quiet.get(page)?.();
  await page.evaluate(() =>
    Promise.allSettled(
      document
        .getAnimations()
        .filter(({ effect }) => Number(effect?.getComputedTiming().endTime) < 1000)
        .map(({ finished }) => finished),
    ),
  );
  await test.step(what, async () => expect.soft(await accessFaults(page), what).toEqual([]));
}

const labelsOf = (items: Locator) => items.locator(".grow").allTextContents();

/** Opens whatever an item of a menu asks with, for the items that have not been `seen`. */
async function checkMenu(player: Player, name: string, open: () => Promise<void>, seen: Set<string>) {
  const { page } = player;
  const menu = page.getByRole("menu");
  await open();
  await menu.waitFor();
  await check(page, `the menu of ${name}`);
  const labels = await labelsOf(menu);
  for (const fold of await menu.locator("[aria-haspopup]").all()) {
    await fold.click();
    labels.push(...(await labelsOf(menu)));
    await player.pickInMenu("Back");
  }
  await page.keyboard.press("Escape");
  for (const label of labels.filter((label) => label.endsWith("…") && !seen.has(label))) {
    seen.add(label);
    await open();
    await player.pickInMenu(label);
    await check(page, `${name}: ${label}`);
    await page.keyboard.press("Escape");
  }
}

test("the screens before a table", async ({ server, visit, expectedErrors }) => {
  expectedErrors.push(/404/);
  const room = await server.room(scene);
  for (const device of [desk, phone]) {
    const { page } = await visit(server.url, device);
    await button(page, /^Chess/).waitFor();
    await check(page, "the start page");
    await page.goto(room.url);
    await page.getByLabel("Your name").waitFor();
    await check(page, "the join form");
    await page.goto(`${room.url}?anew#owner=wrong`);
    await button(page, "Join as a guest").waitFor();
    await check(page, "a wrong owner link");
    await page.goto(room.url.replace(room.id, [...room.id].reverse().join("")));
    await page.getByRole("alert").waitFor();
    await check(page, "a room that is not there");
  }
});

test.describe("at a desk", () => {
  let ann: Player;
  test.beforeEach(async ({ server, visit }) => {
    ann = await (await visit((await server.room(scene)).ownerUrl, desk)).join("Ann", "White");
    countRequests(ann);
  });

  test("the room's menu, and all that it opens", async () => {
    const seen = new Set<string>();
    await checkMenu(ann, "the room", () => button(ann.page, /room menu/).click(), seen);
    expect(seen.size).toBeGreaterThan(8);
  });

  test("the menus of the table, the pieces and the hand, and all that they open", async () => {
    const seen = new Set<string>();
    for (const { id } of pieces) await checkMenu(ann, id, () => ann.click(id, "right"), seen);
    await checkMenu(ann, "the hand", () => handOf(ann).click(), seen);
    await checkMenu(ann, "the table", () => ann.click([0, 0, -3], "right"), seen);
    expect(seen.size).toBeGreaterThan(8);
  });

  test("the buttons around the table, and the side panel's tabs", async () => {
    const { page } = ann;
    await check(page, "the table");
    for (const each of await page.locator(":is(.slot-bar, .slot-tools) > button:enabled:visible").all()) {
      const name = (await each.getAttribute("aria-label")) ?? (await each.textContent());
      if (/Edit/.test(name)) continue;
      await each.click();
      await check(page, `the button ${name}`);
      await page.keyboard.press("Escape");
    }
    const tabs = async () => {
      await page.locator(".side-opener").or(page.getByRole("tab").first()).click();
      for (const tab of await page.getByRole("tab").all()) {
        await tab.click();
        await check(page, `the tab ${await tab.getAttribute("title")}`);
      }
      await button(page, "Close the panel").click();
    };
    await ann.chooseInRoomMenu("Game master's tools");
    await tabs();
  });
});
