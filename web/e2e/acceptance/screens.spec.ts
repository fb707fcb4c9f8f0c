import type { Vec3 } from "../../src/net";
import { expect, type Player, test } from "../fixtures";
import { cardsOnTable, dragOff, handOf } from "../fixtures/cards";
import { Fingers, phone, sidewaysPhone } from "../fixtures/fingers";
import { covered } from "../fixtures/layout";

/** A player, and how they drag and use a menu on their device. */
interface Hand {
  player: Player;
  drag(id: string, to: Vec3): Promise<void>;
  choose(id: string, item: string): Promise<void>;
}

const over = async (player: Player, [x, , z]: Vec3) =>
  (await player.entities()).filter(
    ({ heldBy, locked, drawn: { position } }) =>
      !heldBy && !locked && Math.hypot(position[0] - x, position[2] - z) < 0.1,
  );

async function moves({ player, drag }: Hand, id: string, to: Vec3): Promise<void> {
  await drag(id, to);
  await expect.poll(() => over(player, to)).toMatchObject([{ id }]);
}

async function rolls({ player, choose }: Hand, id: string, turn: number): Promise<void> {
  await choose(id, "Roll");
  await expect(player.page.locator(".line.roll")).toHaveCount(turn + 1);
}

/** One turn of each game. There are three, counted from 0. */
const turns: Record<string, (hand: Hand, turn: number) => Promise<void>> = {
  chess: (hand, turn) => moves(hand, `white-pawn-${"def"[turn]}`, [turn - 0.5, 0.3, 0.5]),
  checkers: (hand, turn) => moves(hand, `red-${"ace"[turn]}3`, [2 * turn - 2.5, 0.3, 0.5]),
  backgammon: (hand, turn) => rolls(hand, "white-die-1", turn),
  dice: (hand, turn) => rolls(hand, ["d20", "d6", "red-d6-1"][turn], turn),
  async go({ player, drag }, turn) {
    const point: Vec3 = [[0, 0.6, 0][turn], 0, [0, 0, 0.6][turn]];
    // Each is dropped nearest to the middle point, which the first has taken.
    await drag("black-bowl", [point[0] * 0.4, 0.5, point[2] * 0.4]);
    await expect.poll(() => over(player, point)).toMatchObject([{ prefab: "stone" }]);
  },
  async poker({ player, drag, choose }, turn) {
    await drag("white-chips-25", [turn, 0, 2.6]);
    await choose("deck", "Draw");
    await handOf(player).click();
    await player.page.getByRole("menuitem", { name: "Play face up" }).click();
    await expect.poll(() => cardsOnTable(player)).toHaveLength(turn + 1);
  },
  async skirmish({ player, drag }, turn) {
    const figure = `${["archer", "wizard", "orc-3"][turn]}-figure`;
    const borne = async () => (await player.entities()).filter(({ parent }) => parent === figure);
    await drag("hurt-markers", await player.position(figure));
    await expect.poll(borne).toHaveLength(1);
    await moves({ player, drag, choose: player.choose }, (await borne())[0].id, [turn + 4.5, 0.1, 0.5]);
    expect(await borne()).toEqual([]);
  },
};

for (const [game, play] of Object.entries(turns)) {
  test(`${game} is played by mouse, and on a phone both ways up`, async ({ server, visit }) => {
    const player = await (await visit((await server.room(game)).ownerUrl, phone)).join("Ada");
    const fingers = await Fingers.of(player);
    const mouse: Hand = {
      player,
      drag: (id, to) => dragOff(player, id, to),
      choose: (id, item) => player.choose(id, item),
    };
    const finger: Hand = {
      player,
      drag: async (id, to) => fingers.swipe([await player.spot(id), await player.spot(to)]),
      async choose(id, item) {
        await fingers.hold(await player.spot(id));
        await player.pickInMenu(item, "tap");
      },
    };
    for (const [turn, viewport] of [
      { width: 1200, height: 700 },
      phone.viewport,
      sidewaysPhone.viewport,
    ].entries()) {
      await player.page.setViewportSize(viewport);
      await player.page.waitForFunction(
        (width) => document.querySelector("canvas")?.clientWidth === width,
        viewport.width,
      );
      await player.still();
      await play(turn === 0 ? mouse : finger, turn);
      await player.still();
      if (turn > 0) expect.soft(await covered(player)).toEqual([]);
    }
  });
}
