import type { Vec3 } from "../src/net";
import { expect, type Player, test } from "./fixtures";
import { Designer, editorWindow } from "./fixtures/designer";
import { artLoaded, dropAs, hueAt, stripes } from "./fixtures/files";
import { record } from "./fixtures/record";

const table = { size: [14, 10] as [number, number] };
const zonesOf = ({ page }: Player) => page.evaluate(() => window.baize.zones());

/** Drops a token with a red face and a blue back on the table, and returns it. */
async function addAssassin(player: Player, at: Vec3) {
  const { page } = player;
  const files = { "Assassin.png": await stripes(page, "red"), "back.png": await stripes(page, "blue") };
  await dropAs(page, "Token", files, await player.spot(at));
  await artLoaded(page, 2);
  await player.still();
  const token = (await player.entities()).find(({ label }) => label === "Assassin");
  if (!token?.image) throw new Error("The token has not come.");
  return { id: token.id, face: token.image.asset };
}

test("an opponent is sent nothing of what is done in a freshly drawn hidden zone", async ({
  server,
  visit,
}) => {
  const room = await server.room({
    table,
    entities: [
      { id: "secret-wizard", prefab: "wizard", position: [-2, 0.75, 1] },
      { id: "secret-tree", prefab: "tree", position: [0, 1.1, 1] },
      { id: "secret-die", prefab: "d20", position: [2.6, 0.3, 2.6] },
      { id: "secret-block", prefab: "block", position: [-2, 0.5, 2.65] },
      { id: "pawn", prefab: "pawn", position: [5, 0.43, 0] },
    ],
  });
  const owner = new Designer((await visit(room.ownerUrl, editorWindow)).page);
  const { page } = await owner.join("Ada");
  await owner.startEditing();
  await owner.press("Draw a zone");
  await owner.point([-3, 0, -2]);
  await page.mouse.down();
  await owner.point([3, 0, 3]);
  await page.mouse.up();
  await owner.field("Kind").selectOption("hidden");
  await expect.poll(() => zonesOf(owner)).toMatchObject([{ kind: "hidden", size: [6, 2, 5] }]);
  await owner.press("Done");
  await owner.still();
  await owner.point([1, 0, 2]);

  const opponent = await visit(room.url);
  const recording = await record(opponent.page);
  await opponent.join("Bo");
  const token = await addAssassin(owner, [-1.5, 0, -0.7]);

  await test.step("a drag over a tall piece, a roll, a flip and a ping", async () => {
    const stickingOut: Vec3 = [-2, 0.95, 3.15];
    await owner.point(stickingOut);
    await owner.still();
    await owner.carry("secret-wizard", [0.7, 0, 1.6]);
    await expect.poll(async () => (await owner.position("secret-wizard"))[1]).toBeGreaterThan(2.2);
    await owner.point([2, 0, 1], 2);
    await owner.still();
    await page.mouse.up();
    await owner.point("secret-die");
    await page.keyboard.press("r");
    await expect(page.getByText(/Ada rolled/).first()).toBeAttached();
    await owner.point(token.id);
    await page.keyboard.press("f");
    await expect.poll(async () => (await owner.entity(token.id))?.label).toBeUndefined();
    await page.keyboard.press("Tab");
    await owner.still();
  });

  await test.step("the opponent's own piece stops at the zone", async () => {
    await opponent.drag("pawn", [1, 0, -1]);
    await expect(opponent.page.getByText("That zone is hidden from you").first()).toBeAttached();
    expect((await opponent.position("pawn"))[0]).toBeGreaterThan(3);
  });

  const secrets = ["secret-", "wizard", "d20", "Assassin", token.id, token.face, "/api/assets/"];
  const traces = ["rolled", '"flip"', '"ping"', '"pointer"'];
  const all = await recording();
  expect([...secrets, ...traces].filter((word) => all.includes(word))).toEqual([]);

  await test.step("edits that would reveal are asked about, and the recording hears one", async () => {
    await owner.startEditing();
    await owner.hierarchy.getByText("Zones", { exact: true }).click();
    await owner.hierarchy.getByText("Hidden zone").click();
    const question = page.getByRole("dialog", { name: "Reveal what the zone hides?" });
    const slips = [
      () => owner.press("Red"),
      () => owner.field("Kind").selectOption("restricted"),
      () => owner.enter({ "Size X": 1 }),
      () => owner.press("Remove the zone"),
    ];
    for (const slip of slips) {
      await slip();
      await question.getByRole("button", { name: "Cancel" }).click();
    }
    await expect(owner.field("Kind")).toHaveValue("hidden");
    await expect(owner.field("Size X")).toHaveValue("6");
    expect(await recording()).not.toContain("secret-");
    await page.keyboard.press("Delete");
    await question.getByRole("button", { name: "Reveal" }).click();
    await expect.poll(recording).toContain("secret-wizard");
    expect(await recording()).not.toContain("Assassin");
  });
});

test.describe(() => {
  test.use({ everyFrame: true });

  test("a token with a back is drawn from both sides, and can be peeked at", async ({ server, visit }) => {
    const player = await (await visit((await server.room({ table, entities: [] })).ownerUrl)).join("Ada");
    const { page } = player;
    const { id } = await addAssassin(player, [0, 0, 0]);
    const hue = async () => hueAt(page, await player.spot(id));
    await expect.poll(hue).toBe("red");
    await player.choose(id, "Flip");
    await expect.poll(hue).toBe("blue");
    await player.choose(id, "Peek");
    await expect(page.getByRole("dialog", { name: "Assassin" })).toBeVisible();
  });
});
