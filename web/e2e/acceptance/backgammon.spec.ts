import type { Vec3 } from "../../src/net";
import { expect, type Player, test } from "../fixtures";
import { boxSelect } from "../fixtures/cards";

/** The place of the nth checker on one of White's points, from 1 to 12. */
function point(number: number, nth: number): Vec3 {
  return [(number <= 6 ? 6.35 : 5.35) - 0.9 * number, 0.29, 4.68 - 0.82 * nth];
}

async function checkerAt(player: Player, [x, , z]: Vec3): Promise<string | undefined> {
  return (await player.entities()).find(
    ({ prefab, drawn: { position } }) =>
      prefab === "checker" && Math.hypot(position[0] - x, position[2] - z) < 0.05,
  )?.id;
}

test("an opening of backgammon", async ({ server, visit }) => {
  const room = await server.room("backgammon");
  const white = await (await visit(room.url)).join("Ada", "White");
  const red = await (await visit(room.url)).join("Bo", "Red");
  const dice = ["white-die-1", "white-die-2"];
  const log = red.page.getByRole("log");

  await test.step("two dice are selected on the board, and rolled as one", async () => {
    await boxSelect(white, [1.2, 0.2, -0.7], [5, 0.2, 0.8]);
    expect(await white.page.evaluate(() => window.baize.outlined("selected"))).toEqual(dice);
    await white.page.keyboard.press("r");
    await expect(log).toContainText(/rolled \d \(d6\) \+ \d \(d6\) = \d+/);
    await white.still();
    const [a = 0, b = 0] = await Promise.all(dice.map(async (id) => (await white.entity(id))?.value));
    await expect(log).toContainText(`${a} (d6) + ${b} (d6) = ${a + b}`);
    await white.point(dice[0]);
    await expect(white.page.locator(".caption")).toContainText(`${a + b} on 2 dice`);
    await white.page.keyboard.press("Escape");
  });

  await test.step("White makes the five point, with drops that are a little off", async () => {
    for (const [from, to] of [
      [point(8, 2), point(5, 0)],
      [point(6, 4), point(5, 1)],
    ]) {
      const id = String(await checkerAt(white, from));
      await white.drag(id, [to[0] + 0.2, 0.2, to[2] - 0.15]);
      await red.sees(id, to);
    }
  });

  await test.step("Red runs a back checker by keyboard alone", async () => {
    const focus = red.page.getByRole("status", { name: "In focus" });
    const runner = String(await checkerAt(red, point(1, 1)));
    const hovered = () => red.page.evaluate(() => window.baize.outlined("hover"));
    for (let n = 0; n < 40 && !(await hovered()).includes(runner); n++) await red.page.keyboard.press("[");
    await expect(focus).toHaveText("Red checker");
    for (const key of ["Enter", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowUp"])
      await red.page.keyboard.press(key);
    await expect(focus).toContainText("Holding Red checker");
    await red.page.keyboard.press("Enter");
    await white.sees(runner, point(4, 0));
  });

  await test.step("a click on the counter's plus doubles the stakes", async () => {
    await white.click([-7.4, 0.2, 0.1]);
    await expect.poll(() => red.entity("stakes")).toMatchObject({ value: 2 });
  });
});
