import { expect, expectAccessible, test } from "../fixtures";
import { asOwner, button, chosenSeat, dealt, holds, phone, setTick } from "../fixtures/evening";

test("the same people go on to another game, and come back to their hands", async ({ server, visit }) => {
  const room = await server.room(dealt);
  const ann = await (await visit(room.ownerUrl, phone)).join("Ann", "White");
  const bo = await (await visit(room.url)).join("Bo", "Red");
  const { page } = ann;
  const seen = async () => (await bo.spot([0, 0, 0])).x - (await bo.spot([0, 0, 4])).x;

  await test.step("to a built-in game, where the owner seats whoever has no seat in it", async () => {
    await ann.chooseInRoomMenu("Change the game…");
    await expect(button(page, /^Chess/)).toBeVisible();
    await expectAccessible(page);
    await button(page, /^Chess/).tap();
    await button(page, "Change the game").tap();
    await bo.told("It does not use your seat");
    await expect(page.getByRole("combobox", { name: "Bo" })).toHaveValue("green");
    await expectAccessible(page);
    await button(page, "Seat them").tap();
    await expect.poll(async () => (await bo.status()).me?.seat).toBe("green");
    await expect.poll(async () => Math.abs(await seen())).toBeLessThan(2);
    await expect(bo.page).toHaveTitle(/Chess/);
  });

  await test.step("to the table that was kept, whose empty seat waits for its player", async () => {
    await ann.chooseInRoomMenu("Named saves…");
    await expect(page.locator("canvas[data-drawn]")).toHaveCount(1);
    await expectAccessible(page);
    await button(page, "Play Duel, as it was left here").tap();
    await button(page, "Change the game").tap();
    await page.getByRole("combobox", { name: "Bo" }).selectOption("red");
    await button(page, "Seat them").tap();
    await holds(ann, "AS");
    await holds(bo, "KH");
  });

  await test.step("a reset goes back to the set-up that was kept", async () => {
    await bo.still();
    await bo.drag("pawn", [3, 0, 2]);
    await ann.sees("pawn", [3, 0.425, 2]);
    await ann.chooseInRoomMenu("Make this the set-up…");
    await button(page, "Make it the set-up").tap();
    await ann.told("This is now the set-up");
    await bo.choose("pawn", "Delete");
    await expect.poll(() => ann.entity("pawn")).toBeUndefined();
    await ann.chooseInRoomMenu("Reset the table…");
    await button(page, "Reset the table").tap();
    await expect.poll(() => ann.entity("pawn")).toBeDefined();
    await ann.sees("pawn", [3, 0.425, 2]);
  });

  await test.step("to a file, on a table of another size", async () => {
    const wide = {
      table: { size: [80, 50] },
      entities: [{ id: "far", prefab: "block", position: [35, 0.5, 20] }],
    };
    const chooser = page.waitForEvent("filechooser");
    await ann.chooseInRoomMenu("Import files…");
    await (await chooser).setFiles({
      name: "wide.json",
      mimeType: "application/json",
      buffer: Buffer.from(JSON.stringify(wide)),
    });
    await button(page, "Play it here instead").tap();
    await ann.told("The last table is in the library");
    await expect.poll(() => bo.page.evaluate(() => window.baize.reach("far"))).toBeDefined();
  });
});

test("a save opens from the start page as a room that knows its players", async ({ server, visit }) => {
  const room = await server.room(dealt);
  const ann = await (await visit(room.ownerUrl)).join("Ann", "White");
  const bo = await (await visit(room.url)).join("Bo", "Red");
  const { page } = ann;
  await setTick(ann, "Anyone with the link can join", false);
  await asOwner(room, "PUT", "/saves/Friday");
  await ann.chooseInRoomMenu("Start page");
  await button(page, "Open Friday as a new room").scrollIntoViewIfNeeded();
  await expect(page.locator("canvas[data-drawn]").first()).toBeVisible();
  await expectAccessible(page);
  await button(page, "Open Friday as a new room").click();
  await chosenSeat(page, /White Kept for you/);
  await expect(page.getByRole("radio", { name: /Red Bo sat here/ })).not.toBeChecked();
  await ann.join("Ann");
  await holds(ann, "AS");

  await expect((await visit(page.url())).page.getByRole("heading")).toHaveText("This room is closed");
  await bo.page.goto(page.url());
  await bo.join("Bo");
  await holds(bo, "KH");

  await test.step("a save of another room is played in this one", async () => {
    await ann.chooseInRoomMenu("Named saves…");
    await page
      .getByRole("region", { name: "Your other rooms" })
      .getByRole("button", { name: "Play Friday here" })
      .click();
    await button(page, "Change the game").click();
    await bo.told("An owner changed the game");
    await holds(bo, "KH");
  });
});
