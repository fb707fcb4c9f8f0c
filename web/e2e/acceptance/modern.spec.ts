import type { PagePoint } from "../../src/app/inspection";
import type { Vec3 } from "../../src/net";
import { expect, expectAccessible, type Player, test } from "../fixtures";
import { cardsOnTable, handOf, spotInHand } from "../fixtures/cards";
import { button } from "../fixtures/evening";
import { Fingers, phone } from "../fixtures/fingers";

const desktop = { viewport: { width: 1000, height: 640 } };

/** What a turn is made of, with a mouse or with fingers. */
interface Hands {
  player: Player;
  choose(target: string | Vec3, item: string): Promise<void>;
  drag(from: PagePoint, to: PagePoint): Promise<void>;
  /** One action, which taps a card or turns a tile. */
  turn(id: string, key: string): Promise<void>;
}

function byMouse(player: Player): Hands {
  const { mouse, keyboard } = player.page;
  return {
    player,
    choose: (target, item) => player.choose(target, item),
    async drag(from, to) {
      await mouse.move(from.x, from.y);
      await Promise.all([mouse.down(), mouse.move((from.x + to.x) / 2, (from.y + to.y) / 2)]);
      await mouse.move(to.x, to.y);
      await player.still();
      await mouse.up();
    },
    async turn(id, key) {
      await player.point(id);
      await keyboard.press(key);
    },
  };
}

async function byTouch(player: Player): Promise<Hands> {
  const fingers = await Fingers.of(player);
  return {
    player,
    async choose(target, item) {
      await fingers.hold(await player.spot(target));
      await player.pickInMenu(item, "tap");
    },
    drag: (from, to) => fingers.swipe([from, to]),
    async turn(id) {
      const { x, y } = await player.spot(id);
      await fingers.swipe(
        [
          { x: x - 40, y },
          { x: x - 28, y: y - 28 },
        ],
        [
          { x: x + 40, y },
          { x: x + 28, y: y + 28 },
        ],
      );
    },
  };
}

async function twoPlayers(url: string, visit: (url: string, options: object) => Promise<Player>) {
  const ann = await (await visit(url, desktop)).join("Ann");
  const bo = await (await visit(url, phone)).join("Bo");
  return [byMouse(ann), await byTouch(bo)];
}

/** Drags the first card of the hand to a place, and returns it as it lies there. */
async function playTo({ player, drag }: Hands, place: Vec3) {
  const lying = async () => (await player.entities()).filter(({ hand, playedBy }) => playedBy && !hand);
  const before = (await lying()).map(({ id }) => id);
  await drag(await spotInHand(player, 0), await player.spot(place));
  await expect.poll(async () => (await lying()).length).toBe(before.length + 1);
  await player.still();
  return (await lying()).filter(({ id }) => !before.includes(id))[0];
}

test("two turns each of the deck-builder, by mouse and on a phone", async ({ server, visit }) => {
  const both = await twoPlayers((await server.room("saltmarket")).url, visit);
  for (const { player } of both) await button(player.page, "Draw 5").click();
  for (const round of [1, 2]) {
    for (const [n, hands] of both.entries()) {
      const { player } = hands;
      const [seat, side] = n === 0 ? ["white", 1] : ["green", -1];
      await expect(handOf(player)).toHaveCount(5);
      await playTo(hands, [0, 0, 2.3 * side]);
      await playTo(hands, [1.3 * side, 0, 2.3 * side]);
      const market = async () => (await cardsOnTable(player)).filter(({ home }) => home === "market");
      const [bought] = await market();
      if (round === 1) await hands.choose(bought.id, "Gain");
      else await hands.drag(await player.spot(bought.id), await player.spot(`${seat}-discards`));
      await expect
        .poll(async () => (await player.entity(`${seat}-discards`))?.count)
        .toBe(round === 1 ? 1 : 7);
      expect(await market()).toHaveLength(5);

      await button(player.page, "Discard and draw 5").click();
      await button(player.page, "End turn").click();
      await expect
        .poll(async () => (await player.entity(`${seat}-deck`))?.count ?? 0)
        .toBe(round === 1 ? 0 : 7);
      await expect(handOf(player)).toHaveCount(5);
      expect(await cardsOnTable(player)).toHaveLength(5);
    }
  }
});

test("two turns each of the tile game, by mouse and on a phone", async ({ server, visit }) => {
  const both = await twoPlayers((await server.room("farvale")).url, visit);
  const pitch = 1.206;
  const places = [
    [1, 0],
    [-1, 0],
    [0.5, Math.sqrt(3) / 2],
    [-0.5, -Math.sqrt(3) / 2],
  ];
  for (const [turn, [column, row]] of places.entries()) {
    const hands = both[turn % 2];
    const { player } = hands;
    await hands.choose("stack", "Draw");
    await expect(handOf(player)).toHaveCount(1);
    const { id, drawn } = await playTo(hands, [column * pitch + 0.25, 0, row * pitch - 0.2]);
    await hands.turn(id, "e");
    const turned = async () => {
      const rotation = (await player.entity(id))?.drawn.rotation ?? drawn.rotation;
      const cosine = Math.abs(rotation.reduce((sum, part, n) => sum + part * drawn.rotation[n], 0));
      return Math.round((Math.acos(Math.min(cosine, 1)) * 360) / Math.PI);
    };
    await expect.poll(turned).toBe(60);
    await player.sees(id, [column * pitch, 0.04, row * pitch], 0.01);
    await button(player.page, "End turn").click();
  }
});

test("two turns each of a duel from pasted lists, by mouse and on a phone", async ({ server, visit }) => {
  const room = await server.room({
    table: { size: [12, 10] },
    seats: [{ seat: "white" }, { seat: "green" }],
    entities: [
      { id: "pool", prefab: "card", label: "Fire Bolt", text: "Deal 3 damage.", position: [-4, 0.01, 0] },
      { id: "die", prefab: "d6", position: [4, 0.2, 0], metadata: { description: "Counts wounds." } },
    ],
  });
  const both = await twoPlayers(room.url, visit);
  const decks: string[] = [];
  for (const [n, { player, choose }] of both.entries()) {
    await choose([n ? 3 : -3, 0, n ? -3 : 3], "Paste a decklist…");
    await player.page
      .getByLabel("Cards, a line for each")
      .fill("12 fire bolt\n8x Hill Giant (M10) 143\n\nSideboard\n2 Shatter");
    await button(player.page, "Make the deck").click();
    await expect(player.page.getByRole("dialog")).toContainText("Hill Giant");
    await expect(player.page.getByRole("dialog")).not.toContainText("fire bolt");
    await player.page.keyboard.press("Escape");
    const mine = async () =>
      (await player.entities()).find(({ playedBy }) => playedBy === (n ? "green" : "white"));
    await expect.poll(async () => (await mine())?.count).toBe(20);
    decks.push((await mine())?.id ?? "");
  }
  for (const round of [1, 2]) {
    for (const [n, hands] of both.entries()) {
      const { player } = hands;
      const tapped = async () =>
        (await cardsOnTable(player)).filter(
          (card) => card.tapped && card.playedBy === (n ? "green" : "white"),
        );
      if (round === 2) await button(player.page, "Untap all").click();
      await expect.poll(tapped).toEqual([]);
      await hands.choose(decks[n], "Draw");
      await expect(handOf(player)).toHaveCount(1);
      const { id } = await playTo(hands, [round * 1.8 - 2, 0, n ? -1.5 : 1.5]);
      await hands.turn(id, "k");
      await expect.poll(tapped).toHaveLength(1);
    }
  }

  const [{ player: ann, choose }, touch] = both;
  await ann.point("die");
  await expect(ann.page.locator(".caption")).toContainText("Counts wounds.");
  const [card] = (await cardsOnTable(ann)).filter(({ tapped, playedBy }) => tapped && playedBy === "white");
  await ann.drag("die", card.drawn.position);
  await expect.poll(async () => (await ann.entity("die"))?.parent).toBe(card.id);
  await choose("die", "Set its face…");
  await ann.page.getByRole("combobox").selectOption("2");
  await button(ann.page, /^Set$/).click();
  await expect.poll(async () => (await ann.entity("die"))?.value).toBe(2);

  const { page } = touch.player;
  await touch.choose(decks[1], "Top cards…");
  await button(page, "Go on").click();
  await button(page, /on the bottom$/)
    .first()
    .click();
  await expectAccessible(page);
  await button(page, "Put them back").click();
  await expect(ann.page.getByRole("log")).toContainText("and 1 on the bottom");
});
