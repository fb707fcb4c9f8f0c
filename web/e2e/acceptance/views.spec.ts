import { expect, type Player, test } from "../fixtures";
import { Fingers, phone } from "../fixtures/fingers";

const bare = { version: 1, entities: [] };

/** Where two far corners and a near one are on the page, once the view rests. */
async function corners(player: Player) {
  await player.still();
  const spots = [
    await player.spot([-4, 0, -4]),
    await player.spot([4, 0, -4]),
    await player.spot([-4, 0, 4]),
  ];
  return spots.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
}

/** From straight above, a square's sides are equal. */
async function fromAbove(player: Player): Promise<boolean> {
  const [a, b, c] = await corners(player);
  return (
    Math.abs(Math.hypot(a.x - b.x, a.y - b.y) - Math.hypot(a.x - c.x, a.y - c.y)) <= 2 &&
    Math.abs(a.x - c.x) <= 1
  );
}

test("keys save a view and look from above, and a reload forgets neither", async ({ server, visit }) => {
  const player = await (await visit((await server.room(bare)).url)).join("Ann");
  const { page } = player;
  const home = await corners(player);
  await page.mouse.move(320, 200);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(400, 170, { steps: 3 });
  await page.mouse.up({ button: "right" });
  const turned = await corners(player);
  expect(turned).not.toEqual(home);
  await page.keyboard.press("Shift+C");
  await page.getByRole("button", { name: "Rename" }).click();
  await page.getByLabel("Name of view 1").fill("Corner");
  await page.keyboard.press("Enter");
  await page.keyboard.press("o");
  await expect.poll(() => fromAbove(player)).toBe(true);

  await page.reload();
  await player.seated();
  await expect.poll(() => fromAbove(player)).toBe(true);
  await page.keyboard.press("c");
  await expect.poll(() => corners(player)).toEqual(turned);
  await page.keyboard.press("Space");
  await expect.poll(() => corners(player)).toEqual(home);
  await player.choose([0, 0, 0], "Corner");
  await expect.poll(() => corners(player)).toEqual(turned);

  await player.choose([0, 0, 0], "Edit views…");
  await page.getByRole("button", { name: "Delete Corner" }).click();
  await page.getByRole("button", { name: "Done" }).click();
  await page.keyboard.press("c");
  await player.told("You have saved no view");
});

test("a phone has the views in the table's menu", async ({ server, visit }) => {
  const player = await (await visit((await server.room(bare)).url, phone)).join("Ann");
  const fingers = await Fingers.of(player);
  const choose = async (name: string) => {
    await player.still();
    await fingers.hold(await player.spot([0, 0, 0]));
    await player.page.getByRole("menuitem", { name }).tap();
  };
  for (const [item, above] of [
    ["Look from above", true],
    ["Save this view", true],
    ["Look from your seat", false],
    ["View 1", true],
  ] as const) {
    await choose(item);
    await expect.poll(() => fromAbove(player), { message: item }).toBe(above);
  }
});
