import type { Scene, Vec3 } from "../src/net";
import { expect, expectAccessible, test } from "./fixtures";
import { boxSelect, cardsOnTable, dragOff, handOf, namesInHand, spotInHand } from "./fixtures/cards";

const faces = ["AS", "2S", "3S", "4S", "5S", "6S"];
const table = { size: [12, 7] as [number, number] };

const cards: Scene = {
  table,
  entities: [
    {
      id: "deck",
      prefab: "deck",
      position: [-3, 0.02, 0],
      faceUp: false,
      contents: faces.map((face) => ({ prefab: "card", face })),
    },
  ],
};

const oddments: Scene = {
  table,
  entities: [
    { id: "bag", prefab: "bag", position: [-4, 0.65, 0], contents: [{ prefab: "pawn" }] },
    { id: "note", prefab: "note", position: [3.5, 0.01, -2] },
    { id: "a", prefab: "pawn", position: [-1, 0.425, 1] },
    { id: "b", prefab: "pawn", position: [1, 0.425, 1] },
    { id: "die", prefab: "d6", position: [-3, 0.2, 2.5] },
  ],
};

test("cards go between a deck, the table and the hand", async ({ server, visit }) => {
  const ada = await (await visit((await server.room(cards)).url)).join("Ada");
  const { page } = ada;
  const holds = (...names: string[]) => expect.poll(() => namesInHand(ada)).toEqual(names);
  const inDeck = (count: number) => expect.poll(() => ada.entity("deck")).toMatchObject({ count });

  await test.step("a number draws, a search picks, and a card dropped on the hand joins it", async () => {
    await ada.point("deck");
    await page.keyboard.press("2");
    await holds("AS", "2S");
    await ada.choose("deck", "Search…");
    await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(4);
    await expectAccessible(page);
    await page.getByRole("button", { name: "6S" }).click();
    await holds("AS", "2S", "6S");
    await dragOff(ada, "deck", await spotInHand(ada, 1));
    await holds("AS", "2S", "6S", "3S");
  });

  await test.step("keys reorder the hand, and put a card under the deck", async () => {
    await page.keyboard.press("h");
    for (const want of ["2S AS 6S 3S", "2S 6S AS 3S"]) {
      await page.keyboard.press("Shift+ArrowRight");
      await holds(...want.split(" "));
    }
    await page.keyboard.press("u");
    await holds("2S", "6S", "3S");
    await page.keyboard.press("h");
    await ada.choose("deck", "Peek");
    await expect(page.getByRole("dialog", { name: "4S" })).toBeVisible();
    await page.keyboard.press("Escape");
  });

  await test.step("a card dragged out face down is a secret, until it is flipped", async () => {
    const from = await spotInHand(ada, 0);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await ada.point([1, 0, 0], 2);
    await page.keyboard.press("f");
    await page.mouse.up();
    await expect(handOf(ada)).toHaveCount(2);
    const [{ id, face }] = await cardsOnTable(ada);
    expect(face).toBeUndefined();
    await ada.sees(id, [1, 0.01, 0], 0.1);
    await ada.point(id);
    await page.keyboard.press("f");
    await expect.poll(() => ada.entity(id)).toMatchObject({ face: "2S" });
    await page.keyboard.down("z");
    await expect(page.locator(".magnified")).toBeVisible();
    await page.keyboard.up("z");
    await page.keyboard.press("f");
    await expect.poll(async () => (await ada.entity(id))?.face).toBeUndefined();
    await ada.drag(id, [-3, 0, 0.2]);
    await inDeck(4);
  });

  await test.step("a long press takes the whole deck", async () => {
    await ada.point("deck");
    await page.mouse.down();
    await expect.poll(async () => (await ada.entity("deck"))?.heldBy).toBeDefined();
    await ada.point([2, 0, -1]);
    await ada.still();
    await page.mouse.up();
    await ada.sees("deck", [2, 0.01, -1], 0.1);
    await inDeck(4);
  });
});

test("bags, notes, groups and a thrown die", async ({ server, visit }) => {
  const ada = await (await visit((await server.room(oddments)).url)).join("Ada");
  const { page } = ada;

  await test.step("a piece comes out of a bag and goes back in", async () => {
    await dragOff(ada, "bag", [-1, 0, -2]);
    const pawn = (await ada.entities()).find(({ prefab, id }) => prefab === "pawn" && id.length > 1);
    expect((await ada.entity("bag"))?.count).toBeUndefined();
    await ada.drag(String(pawn?.id), [-4, 1, 0]);
    await expect.poll(() => ada.entity("bag")).toMatchObject({ count: 1 });
  });

  await test.step("a note keeps markup as text", async () => {
    await ada.choose("note", "Write…");
    await page.getByLabel("Text").fill("<b>Blinds</b>\n5 and 10");
    await page.getByRole("button", { name: "Save" }).click();
    await expect.poll(() => ada.entity("note")).toMatchObject({ text: "<b>Blinds</b>\n5 and 10" });
  });

  await test.step("a selection moves as one", async () => {
    await boxSelect(ada, [-2, 0, -0.5], [2, 0, 2]);
    await ada.drag("a", [0, 0, -0.5]);
    await expect.poll(async () => (await ada.entity("b"))?.heldBy).toBeUndefined();
    const [x, , z] = await ada.position("a");
    expect(Math.hypot(x, z + 0.5)).toBeLessThan(0.5);
    await ada.sees("b", [x + 2, 0.425, z]);
  });

  await test.step("a flick throws a die, and its value shows", async () => {
    await ada.point("die");
    await page.mouse.down();
    const session = await page.context().newCDPSession(page);
    const path = await Promise.all([0, 1, 2, 3, 4].map((n) => ada.spot([n * 0.2 - 2, 0, 2.5] as Vec3)));
    // The events carry their own times, so the flick is as fast on a slow machine.
    const start = Date.now() / 1000;
    for (const [n, at] of [...path, path[4]].entries()) {
      const type = n < path.length ? "mouseMoved" : "mouseReleased";
      await session.send("Input.dispatchMouseEvent", {
        type,
        ...at,
        button: "left",
        timestamp: start + n * 0.02,
      });
    }
    const log = page.getByRole("log");
    await expect(log).toContainText(/rolled \d/);
    await ada.still();
    await ada.point("die");
    await expect(page.locator(".caption strong")).toHaveText(
      String((await log.textContent())?.match(/rolled (\d)/)?.[1]),
    );
  });
});

test("the ring marks the table's own snap point, and the piece lands there", async ({ server, visit }) => {
  const scene: Scene = { ...oddments, snaps: [{ position: [3, 0, 2], radius: 1 }] };
  const ada = await (await visit((await server.room(scene)).url)).join("Ada");
  await ada.carry("b", [2.5, 0, 1.6]);
  await expect.poll(() => ada.page.evaluate(() => window.baize.snaps())).toEqual([[3, 0, 2]]);
  await ada.still();
  await ada.page.mouse.up();
  await ada.sees("b", [3, 0.425, 2]);
});
