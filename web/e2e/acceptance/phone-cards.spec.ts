import type { PagePoint } from "../../src/app/inspection";
import { expect, expectAccessible, type Player, test } from "../fixtures";
import { cardsOnTable, dealToAll, handOf, namesInHand } from "../fixtures/cards";
import { button } from "../fixtures/evening";
import { Fingers, phone, sidewaysPhone } from "../fixtures/fingers";

/** For each card in the hand, the middle of a square of 22 px in which a finger meets nothing else, if there is one. */
function fingerRoom(player: Player): Promise<(PagePoint | undefined)[]> {
  return handOf(player).evaluateAll(async (cards) => {
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
    return cards.map((card) => {
      const { left, right, top, bottom } = card.getBoundingClientRect();
      const meets = (x: number, y: number) => card.contains(document.elementFromPoint(x, y));
      for (let y = top + 11; y < bottom; y++) {
        for (let x = left + 11; x < right; x++)
          if ([-11, 11].every((by) => meets(x + by, y) && meets(x, y + by))) return { x, y };
      }
      return undefined;
    });
  });
}

for (const [way, device] of Object.entries({ upright: phone, "on its side": sidewaysPhone })) {
  test(`on a phone ${way}, a hand of 20 is used and every card can be read`, async ({ server, visit }) => {
    const room = await server.room("spades");
    const ann = await (await visit(room.ownerUrl)).join("Ann");
    const bo = await (await visit(room.url, device)).join("Bo");
    const { page } = bo;
    const fingers = await Fingers.of(bo);
    const enlarged = page.getByRole("button", { name: /enlarged/ });
    const spots = async () => (await fingerRoom(bo)) as PagePoint[];
    const reads = async () => {
      await expect(enlarged).toBeInViewport({ ratio: 1 });
      expect((await enlarged.boundingBox())?.width).toBeGreaterThan(240);
      await enlarged.tap({ trial: true });
    };
    await dealToAll(ann, 20);
    await expect(handOf(bo)).toHaveCount(20);

    await test.step("each card has room for a finger", async () => {
      await expect.poll(async () => (await fingerRoom(bo)).filter(Boolean).length).toBe(20);
    });

    await test.step("the button for the way up lies on no counter", async () => {
      const { x = 0, y = 0, width = 0, height = 0 } = (await button(page, /^Cards land/).boundingBox()) ?? {};
      const counters = (await bo.entities()).filter(({ prefab }) => prefab === "counter");
      expect(counters).toHaveLength(8);
      for (const { id, drawn } of counters) {
        const at = await bo.spot(drawn.position);
        const gap = Math.max(x - at.x, at.x - x - width, y - at.y, at.y - y - height);
        expect(gap, id).toBeGreaterThan(10);
      }
    });

    await test.step("a card goes from the back row to the front one", async () => {
      const [names, at] = [await namesInHand(bo), await spots()];
      await fingers.swipe([at[2], at[15]]);
      await expect.poll(async () => (await namesInHand(bo)).indexOf(names[2])).toBeGreaterThan(12);
      await expect(enlarged).toBeHidden();
    });

    await test.step("a tap shows it large beside its menu", async () => {
      const names = await namesInHand(bo);
      await fingers.tap((await spots())[4]);
      await page.getByRole("menu").waitFor();
      await reads();
      await expectAccessible(page);
      await bo.pickInMenu("Play face up", "tap");
      await expect.poll(() => namesInHand(bo)).toEqual(names.toSpliced(4, 1));
      await expect(enlarged).toBeHidden();
    });

    await test.step("so does a tap on the table, but not on a back", async () => {
      await bo.still();
      const [{ id }] = await cardsOnTable(bo);
      await fingers.tap(await bo.spot(id));
      await reads();
      await enlarged.tap();
      await expect(enlarged).toBeHidden();
      await fingers.doubleTap(await bo.spot(id));
      await expect.poll(async () => (await cardsOnTable(bo))[0].face).toBeUndefined();
      await bo.still();
      await fingers.tap(await bo.spot((await cardsOnTable(bo))[0].id));
      await expect(enlarged).toBeHidden();
    });

    await test.step("and one on a card that another player shows", async () => {
      await handOf(ann).last().click();
      await ann.pickInMenu("Show it to everyone");
      const { x = 0, y = 0 } = (await page.locator(".other-hand .shown").boundingBox()) ?? {};
      await fingers.tap({ x: x + 12, y: y + 15 });
      await reads();
    });
  });
}
