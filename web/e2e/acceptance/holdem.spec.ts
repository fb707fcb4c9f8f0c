import type { Vec3 } from "../../src/net";
import { expect, expectAccessible, type Player, test } from "../fixtures";
import {
  boxSelect,
  cardsOnTable,
  community,
  dealToAll,
  dragOff,
  handOf,
  namesInHand,
  spotInHand,
} from "../fixtures/cards";
import { Fingers, phone } from "../fixtures/fingers";

/** Three pages draw every move, in software. */
const coarse = { deviceScaleFactor: 0.25 };

/** What the chips within two units of a place are worth. */
async function chipsAt(player: Player, [x, , z]: Vec3): Promise<number> {
  return (await player.entities())
    .filter(
      ({ prefab, heldBy, drawn: { position } }) =>
        prefab === "chip" && !heldBy && Math.hypot(position[0] - x, position[2] - z) < 2,
    )
    .reduce((sum, { value = 0, count = 1 }) => sum + value * count, 0);
}

test("three play a hand of hold'em, by mouse, keyboard and touch", async ({ server, visit }) => {
  test.slow();
  const room = await server.room("poker");
  const ada = await (await visit(room.url, coarse)).join("Ada", "Player 1");
  const bo = await (await visit(room.url, coarse)).join("Bo", "Player 2");
  const cy = await (await visit(room.url, { ...phone, ...coarse })).join("Cy", "Player 3");
  const fingers = await Fingers.of(cy);
  const pot: Vec3 = [3, 0, 2];
  const inPot = (worth: number) => expect.poll(() => chipsAt(bo, pot)).toBe(worth);

  await test.step("each is dealt two cards that the others cannot read", async () => {
    await ada.point("deck");
    await expect(ada.page.locator(".caption")).toContainText("52 cards");
    await dealToAll(ada, 2);
    for (const player of [ada, bo, cy]) {
      await expect(handOf(player)).toHaveCount(2);
      const { me } = await player.status();
      const dealt = (await player.entities()).filter(({ hand }) => hand);
      expect(dealt).toHaveLength(6);
      for (const { hand, face } of dealt) expect(face !== undefined).toBe(hand === me?.seat);
    }
    await expect(handOf(cy).last()).toBeInViewport({ ratio: 1 });
    await expectAccessible(cy.page);
  });

  await test.step("a finger reorders the hand", async () => {
    const [first, second] = await namesInHand(cy);
    const from = await spotInHand(cy, 0);
    await fingers.swipe([from, { x: from.x + 90, y: from.y }]);
    await expect.poll(() => namesInHand(cy)).toEqual([second, first]);
    const atHost = async () =>
      (await cy.entities())
        .filter(({ hand }) => hand === "brown")
        .sort((a, b) => a.local.position[0] - b.local.position[0]);
    await expect.poll(async () => (await atHost()).map(({ label }) => label)).toEqual([second, first]);
  });

  await test.step("all three bet", async () => {
    await ada.point("white-chips-5");
    await ada.page.keyboard.press("5");
    await expect(ada.page.locator(".caption")).toContainText("5 × 5 = 25");
    await ada.click([3.8, 0, 2]);
    await inPot(25);
    await dragOff(bo, "green-chips-25", [2.2, 0, 2]);
    await inPot(50);
    await fingers.swipe([await cy.spot("brown-chips-25"), await cy.spot([3, 0, 2.6])]);
    await inPot(75);
  });

  await test.step("the shared cards are turned on the way, and snap into place", async () => {
    for (const [x, y, z] of community) await dragOff(ada, "deck", [x + 0.2, y, z + 0.2], { flip: true });
    await expect.poll(async () => (await cardsOnTable(cy)).filter(({ face }) => face)).toHaveLength(5);
    const shared = (await cardsOnTable(cy)).sort((a, b) => a.local.position[0] - b.local.position[0]);
    for (const [n, { id }] of shared.entries()) await cy.sees(id, community[n]);
  });

  await test.step("one folds by keyboard, and two show down", async () => {
    for (const key of ["h", "Shift+P"]) await bo.page.keyboard.press(key);
    await expect(handOf(bo)).toHaveCount(1);
    await bo.page.keyboard.press("Shift+P");
    await expect(handOf(bo)).toHaveCount(0);

    const shown = [...(await namesInHand(ada)), ...(await namesInHand(cy))];
    await handOf(ada).last().click();
    await ada.page.getByRole("menuitem", { name: "Show all" }).click();
    for (const x of [-6.5, -5]) {
      const left = await handOf(cy).count();
      await fingers.swipe([await spotInHand(cy, 0), await cy.spot([x, 0, 2.2])]);
      await expect(handOf(cy)).toHaveCount(left - 1);
    }
    const read = async () => (await bo.entities()).filter(({ prefab, face }) => prefab === "card" && face);
    await expect.poll(read).toHaveLength(9);
    expect((await read()).map(({ label }) => label)).toEqual(expect.arrayContaining(shown));
  });

  await test.step("the winner gathers the pot, and a long press recalls the cards", async () => {
    await boxSelect(ada, [1.6, 0, 1.3], [4.6, 0, 3.2]);
    const [chip] = await ada.page.evaluate(() => window.baize.outlined("selected"));
    await ada.point(chip);
    await expect(ada.page.locator(".caption")).toHaveText("3 selected75 in chips");
    await ada.page.keyboard.press("g");
    await expect.poll(() => ada.page.evaluate(() => window.baize.outlined("selected"))).toHaveLength(2);
    await inPot(75);

    await fingers.hold(await cy.spot("deck"));
    await cy.page.getByRole("menuitem", { name: "Recall all its cards" }).tap();
    await expect.poll(() => bo.entity("deck")).toMatchObject({ count: 52 });
    await expect(handOf(ada)).toHaveCount(0);
  });

  await test.step("a hold and a drag move the whole deck, and two fingers zoom", async () => {
    await fingers.hold(await cy.spot("deck"), await cy.spot([-4, 0, -2.4]));
    await bo.sees("deck", [-4, 0.156, -2.4], 0.15);
    expect(await bo.entity("deck")).toMatchObject({ count: 52 });
    const span = async () => (await cy.spot([1, 0, 0])).x - (await cy.spot([-1, 0, 0])).x;
    const before = await span();
    await fingers.swipe(
      [
        { x: 165, y: 330 },
        { x: 135, y: 330 },
      ],
      [
        { x: 225, y: 330 },
        { x: 255, y: 330 },
      ],
    );
    expect((await span()) / before).toBeCloseTo(2, 0);
  });
});
