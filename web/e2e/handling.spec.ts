import type { PagePoint } from "../src/app/inspection";
import type { Vec3 } from "../src/net";
import { expect, test } from "./fixtures";
import { cardsOnTable, dealToAll, dragOff, handOf, namesInHand, spotInHand } from "./fixtures/cards";
import { Fingers, sidewaysPhone } from "./fixtures/fingers";
import { covered } from "./fixtures/layout";

test("on a sideways phone, nothing covers the game, and a slip shows no card", async ({ server, visit }) => {
  const room = await server.room("poker");
  const ada = await (await visit(room.ownerUrl, sidewaysPhone)).join("Ada", "Player 2");
  const { page } = ada;
  const fingers = await Fingers.of(ada);
  await expect(page.getByRole("list", { name: "Players" }).locator(".seat-chip")).toHaveText("2");

  await ada.choose("deck", "Deal…");
  await expect(page.getByRole("button", { name: "Deal", exact: true })).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await dealToAll(ada, 2);
  await expect(handOf(ada)).toHaveCount(2);
  expect(await covered(ada)).toEqual([]);

  for (const [right, up] of [
    [0, 35],
    [160, 0],
  ]) {
    const from = await spotInHand(ada, 0);
    await fingers.swipe([from, { x: from.x + right, y: from.y - up }]);
  }
  await page.getByRole("button", { name: "Cards land Face up" }).tap();
  await page.reload();
  await ada.seated();
  await expect(handOf(ada)).toHaveCount(2);

  const from = await spotInHand(ada, 0);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await ada.point([0, 0, -2]);
  await expect(page.locator(".hand-intent")).toHaveText("Play face down");
  await page.keyboard.press("f");
  await expect(page.locator(".hand-intent")).toHaveText("Play face up, for all to see");
  await page.mouse.up();
  await expect.poll(() => cardsOnTable(ada)).toMatchObject([{ face: expect.any(String) }]);
});

test("a marker goes on and off a figure, and Undo takes one's own step", async ({ server, visit }) => {
  const marker = {
    prefab: "token",
    label: "Hurt",
    size: [0.5, 0.06, 0.5],
    metadata: { attachesOnDrop: true },
  };
  const room = await server.room({
    table: { size: [10, 7] },
    entities: [
      { id: "hero", prefab: "figure", position: [0, 0.75, 0], weld: true },
      { id: "behind", prefab: "figure", position: [0, 0.75, -1] },
      { id: "pawn", prefab: "block", label: "Pawn", position: [3, 0.5, 0] },
      { id: "bag", prefab: "bag", position: [-3, 0.65, 0], infinite: true, contents: [marker] },
    ],
  });
  const ada = await (await visit(room.ownerUrl)).join("Ada");
  const { page } = ada;
  const hurt = async () => (await ada.entities()).find(({ label }) => label === "Hurt");
  const undo = page.getByRole("button", { name: "Undo" });
  const chest: Vec3 = [0, 1.2, 0.4];

  await dragOff(ada, "bag", chest);
  await expect.poll(hurt).toMatchObject({ parent: "hero" });
  const id = (await hurt())?.id ?? "";
  await ada.point(id);
  await page.keyboard.press("Delete");
  await expect.poll(hurt).toBeUndefined();
  await expect(undo).toHaveAttribute("title", "Undo your deletion of “Hurt” (Ctrl+Z)");

  const bo = await (await visit(room.url, { deviceScaleFactor: 0.25 })).join("Bo");
  await bo.drag("pawn", [3, 0, 2]);
  await ada.sees("pawn", [3, 0.5, 2], 0.7);
  await undo.click();
  await page.keyboard.press("Space");
  await expect(page.getByRole("log")).toContainText("Ada undid their deletion of “Hurt”.");
  await ada.drag(id, [-1.5, 0, 2]);
  await expect.poll(hurt).not.toHaveProperty("parent");
  await ada.sees("pawn", [3, 0.5, 2], 0.7);

  await ada.chooseInRoomMenu("Undo another player's step…");
  await page.getByRole("button", { name: "Undo Bo's move of “Pawn”" }).click();
  await ada.sees("pawn", [3, 0.5, 0]);
});

test("a card is not shown on its way to an opponent or the deck, and Undo takes back a reordering", async ({
  server,
  visit,
}) => {
  const card = (face: string, hand?: string) => ({ id: face, prefab: "card", face, hand });
  const room = await server.room({
    table: { size: [10, 7] },
    entities: [
      ...["AS", "2S", "3S"].map((face) => card(face, "white")),
      card("KH", "green"),
      { id: "pawn", prefab: "block", position: [3, 0.5, 0] },
      {
        id: "deck",
        prefab: "deck",
        position: [-2, 0.02, 0],
        faceUp: false,
        contents: [card("4S"), card("5S")],
      },
    ],
  });
  const ada = await (await visit(room.url, sidewaysPhone)).join("Ada", "White");
  const { page } = ada;
  const carryCard = async (to: PagePoint) => {
    const from = await spotInHand(ada, 0);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y);
  };

  await ada.drag("pawn", [3, 0, -2]);
  await ada.sees("pawn", [3, 0.5, -2], 0.7);
  const dealt = await namesInHand(ada);
  await carryCard({ x: 520, y: 340 });
  await page.mouse.up();
  const undo = page.getByRole("button", { name: "Undo" });
  await expect(undo).toHaveAttribute("title", "Undo your reordering of the hand (Ctrl+Z)");
  await page.keyboard.press("Control+z");
  await expect.poll(() => namesInHand(ada)).toEqual(dealt);
  await expect(undo).toHaveAttribute("title", "Undo your move of the block (Ctrl+Z)");

  const scrolled = await handOf(ada)
    .first()
    .evaluate((card) => {
      card.scrollIntoView();
      return card.closest(".hud")?.scrollTop;
    });
  expect(scrolled).toBe(0);

  for (const place of [page.locator(".other-hand"), undo]) {
    const { x = 0, y = 0, width = 0, height = 0 } = (await place.boundingBox()) ?? {};
    await carryCard({ x: x + width / 2, y: y + height * 0.8 });
    await expect(page.locator(".hand-intent")).toHaveText("Stays in your hand");
    await page.mouse.up();
  }
  await carryCard(await ada.spot("deck"));
  await expect(page.locator(".hand-intent")).toHaveText("Play face down");
  await page.mouse.up();
  await expect.poll(() => ada.entity("deck")).toMatchObject({ count: 3 });
  await expect(handOf(ada)).toHaveCount(2);
});
