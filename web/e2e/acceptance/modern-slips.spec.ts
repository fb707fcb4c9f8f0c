// The slips and the side roads of deck-builders, duels and tile games.
import type { Page } from "@playwright/test";
import { expect, expectAccessible, type Player, test } from "../fixtures";
import { dragOff, handOf } from "../fixtures/cards";
import { button } from "../fixtures/evening";
import { dropAs, stripes } from "../fixtures/files";
import { Fingers, phone } from "../fixtures/fingers";

const desktop = {
  viewport: { width: 1280, height: 760 },
  permissions: ["clipboard-read", "clipboard-write"],
};
const item = (page: Page, name: string) => page.getByRole("menuitem", { name, exact: true });
const ofPrefab = async (player: Player, name: string) =>
  (await player.entities()).filter(({ prefab }) => prefab === name);

test("a deck-builder's menu is short, and its button is safe and clear", async ({ server, visit }) => {
  const ada = await (await visit((await server.room("saltmarket")).ownerUrl, desktop)).join("Ada");
  const { page } = ada;
  await test.step("a double click draws one hand", async () => {
    await button(page, "Draw 5").dblclick({ delay: 100 });
    await ada.choose("white-deck", "Deck options…");
    await page.getByLabel("Cards to draw").fill("4");
    await button(page, "Save").click();
    await expect(button(page, "Discard and draw 4")).toBeVisible();
    expect((await ada.entity("white-deck"))?.count).toBe(5);
  });

  await test.step("the log keeps clear of the buttons by the hand", async () => {
    for (const width of [1280, 1000, 820, 720, 660]) {
      await page.setViewportSize({ width, height: 700 });
      const overlaps = () =>
        page.evaluate(() => {
          const boxes = (parts: string) =>
            [...document.querySelectorAll(parts)].map((part) => part.getBoundingClientRect());
          return boxes(".turn-chore, .hand-way").some((one) =>
            boxes(".chat .log").some(
              ({ left, right, top, bottom }) =>
                one.left < right && left < one.right && one.top < bottom && top < one.bottom,
            ),
          );
        });
      await expect.poll(overlaps, { message: `at ${width}` }).toBe(false);
    }
    await page.setViewportSize(desktop.viewport);
  });

  await test.step("the keyboard goes into a fold and back", async () => {
    await ada.still();
    await ada.click("white-deck", "right");
    await item(page, "More").focus();
    expect(await page.getByRole("menuitem").count()).toBeLessThanOrEqual(13);
    await page.keyboard.press("ArrowRight");
    await expect(item(page, "Duplicate")).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press("ArrowLeft");
    await expect(item(page, "Draw")).toBeVisible();
    await page.keyboard.press("Escape");
  });

  await test.step("a toast lies under a menu, and goes with the table", async () => {
    await ada.choose("offer-3", "Lock");
    await ada.told("is locked");
    await ada.click("offer-3", "right");
    const onTop = await page.getByRole("menu").evaluate((menu) => {
      const toasts = document.querySelector<HTMLElement>(".toasts");
      if (toasts) Object.assign(toasts.style, { inset: "0", pointerEvents: "auto" });
      const { x, y } = menu.getBoundingClientRect();
      const found = menu.contains(document.elementFromPoint(x + 30, y + 30));
      if (toasts) toasts.style.cssText = "";
      return found;
    });
    expect(onTop).toBe(true);
    await page.keyboard.press("Escape");

    await ada.chooseInRoomMenu("Make this the set-up…");
    await button(page, "Make it the set-up").click();
    await ada.told("now the set-up");
    await ada.chooseInRoomMenu("Reset the table…");
    await button(page, "Reset the table").click();
    await expect(page.getByRole("log")).toContainText("reset the table");
    expect(await page.locator(".toast").count()).toBe(0);
  });
});

test("a list is pasted once, and tiles from images are poured and drawn", async ({ server, visit }) => {
  const room = await server.room({
    table: { size: [16, 11] },
    entities: [{ id: "bag", prefab: "bag", position: [5, 0.65, 0] }],
  });
  const ada = await (await visit(room.ownerUrl, desktop)).join("Ada");
  const { page } = ada;
  /** What a visit to another window leaves behind. */
  const copyElsewhere = (text: string) =>
    page.evaluate(async (text) => {
      dispatchEvent(new Event("blur"));
      await navigator.clipboard.writeText(text);
    }, text);

  const [red, green] = [await stripes(page, "red"), await stripes(page, "green")];
  await dropAs(
    page,
    "Hex tile",
    { "a.png": red, "b.png": red, "c.png": red, "back.png": green },
    await ada.spot([-4, 0, -2]),
  );
  await expect.poll(() => ofPrefab(ada, "hex-stack")).toHaveLength(1);
  const [stack] = await ofPrefab(ada, "hex-stack");
  await ada.still();
  await dragOff(ada, stack.id, [0, 0, -2]);
  await ada.choose(stack.id, "Pour into a bag");
  await expect.poll(async () => (await ada.entity("bag"))?.count).toBe(2);
  await ada.choose("bag", "Draw");
  await expect(handOf(ada)).toHaveCount(1);
  await expect(page.getByRole("log")).toContainText("drew a tile from the bag");

  await ada.point("bag");
  await page.keyboard.press("Control+c");
  await copyElsewhere("4 Fire Bolt\n12x Hill Giant\n\nSideboard\n2 Shatter");
  await ada.point([-4, 0, 2]);
  await page.keyboard.press("Control+v");
  await button(page, "Make the deck").click();
  await button(page, "To the table").click();
  await expect
    .poll(async () => (await ofPrefab(ada, "deck")).map(({ count }) => count).sort())
    .toEqual([16, 2]);
  expect(await ofPrefab(ada, "bag")).toHaveLength(1);

  await copyElsewhere("no list");
  await ada.point([2, 0, 2]);
  await page.keyboard.press("Control+v");
  await expect.poll(() => ofPrefab(ada, "bag")).toHaveLength(2);
});

test("on a phone, dominoes are dealt, and a roll has a reason", async ({ server, visit }) => {
  const bo = await (await visit((await server.room("dominoes")).url, phone)).join("Bo");
  const { page } = bo;
  await (await Fingers.of(bo)).hold(await bo.spot("boneyard"));
  await bo.pickInMenu("Deal…", "tap");
  await button(page, "Deal").tap();
  await expect(handOf(bo)).toHaveCount(7);
  await expect(page.getByRole("log")).toContainText("dealt 7 dominoes");
  await button(page, /^Chat/).tap();
  await page.getByLabel("Message", { exact: true }).fill("/roll 2d1 for damage");
  await page.keyboard.press("Enter");
  await expect(page.locator(".line.roll")).toContainText(/2d1 for damage: .* = 2/);
});

test("on a phone, a piece's menu has its description", async ({ server, visit }) => {
  const bo = await (await visit((await server.room("saltmarket")).url, phone)).join("Bo");
  await (await Fingers.of(bo)).hold(await bo.spot("offer-4"));
  await expect(bo.page.getByRole("menu").getByText("Draw 2 cards.")).toBeVisible();
  await bo.pickInMenu("Claim", "tap");
  await bo.told("is yours");
});
