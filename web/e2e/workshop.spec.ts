import { expect, type Player, test } from "./fixtures";

const hovered = (player: Player) => player.page.evaluate(() => window.baize.outlined("hover").sort());

test("pieces are attached, taken alone with Alt, and welded", async ({ server, visit }) => {
  const maker = await (await visit((await server.room("workshop")).url)).join("Ada");

  await test.step("attaching warns that both are dynamic, and a drag then takes both", async () => {
    await maker.choose("blue-block", "Attach to…");
    await maker.click("red-block");
    await maker.told("Weld them into one solid body");
    await maker.page.getByRole("button", { name: "Dismiss" }).click();
    await maker.point("blue-block");
    await expect.poll(() => hovered(maker)).toEqual(["blue-block", "red-block"]);
    await maker.drag("blue-block", [-3.2, 0, 3.7]);
    await maker.sees("blue-block", [-3.2, 0.5, 3.7], 0.75);
    await maker.still();
    const [x, y, z] = await maker.position("blue-block");
    await maker.sees("red-block", [x - 1.8, y, z]);
  });

  await test.step("Alt takes the child alone, and it stays attached", async () => {
    const parent = await maker.position("red-block");
    await maker.drag("blue-block", [-4, 0, 6.2], { alt: true });
    await maker.sees("blue-block", [-4, 0.5, 6.2], 0.75);
    await maker.sees("red-block", parent);
    expect(await maker.entity("blue-block")).toMatchObject({ parent: "red-block" });
  });

  await test.step("once welded, even Alt takes the whole", async () => {
    await maker.choose("red-block", "Weld its parts");
    await expect.poll(() => maker.entity("blue-block")).toMatchObject({ effectiveBodyType: "welded" });
    await maker.carry("blue-block", [8, 0, 6.5], { alt: true });
    await expect
      .poll(async () => (await maker.entity("red-block"))?.heldBy)
      .toBe((await maker.status()).me?.id);
    await maker.page.keyboard.press("Escape");
    await maker.page.mouse.up();
    await maker.sees("blue-block", [-4, 0.5, 6.2], 0.75);
  });

  await test.step("detaching frees it", async () => {
    await maker.still();
    await maker.choose("blue-block", "Detach");
    await expect.poll(() => maker.entity("blue-block")).not.toHaveProperty("parent");
  });
});

test("a refused grab says why, and moves nothing", async ({ server, visit }) => {
  const room = await server.room("workshop");
  const maker = await (await visit(room.url)).join("Ada");

  await test.step("a dial on a locked board moves once the board is unlocked", async () => {
    const dial = await maker.position("dial");
    await maker.drag("dial", [3, 0, 6.2]);
    await maker.told("“Board” is locked");
    await maker.sees("dial", dial);
    await maker.point("board");
    await maker.page.keyboard.press("l");
    await maker.told("“Board” is unlocked");
    await maker.point("dial");
    await expect.poll(() => hovered(maker)).toEqual(["dial"]);
  });

  await test.step("another seat's zone", async () => {
    const pawn = await maker.position("green-pawn");
    await maker.drag("green-pawn", [7, 0, 6.2]);
    await maker.told("belongs to other seats");
    await maker.sees("green-pawn", pawn);
  });

  await test.step("a piece in another player's hand, whose pointer is shown", async () => {
    const other = await (await visit(room.url)).join("Bo");
    await other.carry("yellow-block", [7, 0, 6.2]);
    await maker.sees("yellow-block", [7, 0.9, 6.2], 0.75);
    expect(await maker.page.evaluate(() => window.baize.pointers())).toHaveLength(1);
    expect(await maker.page.evaluate(() => window.baize.outlined("held"))).toEqual(["yellow-block"]);
    await maker.still();
    await maker.drag("yellow-block", [0, 0, 6.2]);
    await maker.told(/Bo.* has hold of that/);
  });
});

test("a piece is added, turned, thrown, claimed and deleted", async ({ server, visit }) => {
  const player = await (await visit((await server.room({ entities: [] })).url)).join("Ada");
  const { page } = player;
  await player.choose([4, 0, 2], "Add a piece here…");
  await page.getByLabel("Search the pieces").fill("crate");
  await page.getByRole("button", { name: "Crate" }).click();
  await page.getByRole("button", { name: "Close" }).click();
  const crates = async () => (await player.entities()).filter(({ prefab }) => prefab === "crate");
  await expect.poll(crates).toHaveLength(1);
  const [{ id }] = await crates();
  await player.sees(id, [4, 0.375, 2], 0.15);

  await player.drag(id, [-6, 0, 0]);
  await player.sees(id, [-6, 0.375, 0]);
  await player.point(id);
  await page.keyboard.press("q");
  await expect
    .poll(async () => (await player.entity(id))?.local.rotation[1])
    .toBeCloseTo(Math.sin(Math.PI / 24), 2);

  // A flick is told by the times of its events, which only the browser's own protocol can set.
  const cdp = await page.context().newCDPSession(page);
  const spots = [await player.spot(id)];
  for (const x of [-5.5, -5, -4.5, -4]) spots.push(await player.spot([x, 0, 0]));
  const begun = Date.now() / 1000;
  for (const [n, spot] of [...spots, spots[4]].entries()) {
    const type = n === 0 ? "mousePressed" : n === 5 ? "mouseReleased" : "mouseMoved";
    await cdp.send("Input.dispatchMouseEvent", {
      ...spot,
      type,
      button: "left",
      buttons: n === 5 ? 0 : 1,
      timestamp: begun + n * 0.016,
    });
  }
  await expect.poll(async () => (await player.position(id))[0]).toBeGreaterThan(-3);

  await player.still();
  await player.choose(id, "Claim");
  await expect.poll(() => player.entity(id)).toMatchObject({ ownerLock: true });
  await player.choose(id, "Delete");
  await expect.poll(crates).toHaveLength(0);
});

test("a click leaves a loaded tray alone, and a drag takes its load along", async ({ server, visit }) => {
  const room = await server.room({
    entities: [
      { id: "tray", prefab: "tray", position: [0, 0.25, 0] },
      { id: "die", prefab: "d6", position: [1, 0.3, 0] },
    ],
  });
  const player = await (await visit(room.url)).join("Ada");
  await player.point([-1, 0.1, 0]);
  await player.page.mouse.down();
  await expect.poll(() => player.entity("tray")).toHaveProperty("heldBy");
  await player.page.mouse.up();
  await expect.poll(() => player.entity("tray")).not.toHaveProperty("heldBy");
  await player.still();
  await player.sees("tray", [0, 0.25, 0]);

  await player.page.mouse.down();
  await player.point([-4, 0, 0], 20);
  await player.still();
  await player.page.mouse.up();
  await player.sees("tray", [-3, 0.25, 0], 0.1);
  await player.sees("die", [-3, 0.3, 0], 2.2);
});
