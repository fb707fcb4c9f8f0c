import { expect, expectAccessible, Player, test } from "./fixtures";
import { tableIn } from "./fixtures/archive";

const oneBlock = {
  name: "Den",
  entities: [{ id: "cube", prefab: "pawn", position: [0, 0.425, 0] as [number, number, number] }],
};

test("a player is back in their seat after a crash and after a reload", async ({
  server,
  visit,
  expectedErrors,
}) => {
  expectedErrors.push(/WebSocket connection .* failed/);
  const player = await (await visit((await server.room(oneBlock)).url)).join("Ada", "Red");
  const { me } = await player.status();
  await player.drag("cube", [3, 0, 2]);
  await player.sees("cube", [3, 0.425, 2]);
  await player.point("cube");
  await player.page.keyboard.press("l");
  await player.told("“Pawn” is locked");

  await server.stop("SIGKILL");
  await expect(player.page.getByRole("alert")).toContainText("Reconnecting");
  await server.start();
  await player.seated();
  expect((await player.status()).me).toMatchObject({ id: me?.id, seat: "red" });
  expect(await player.entity("cube")).toMatchObject({ locked: true });

  await player.page.reload();
  await player.seated();
  expect((await player.status()).me).toMatchObject({ id: me?.id, seat: "red" });
  await player.sees("cube", [3, 0.425, 2]);
});

test("a second tab is a second player, or takes the first one's seat over", async ({ server, visit }) => {
  const { url } = await server.room(oneBlock);
  const first = await (await visit(url)).join("Ada");
  const openTab = async () => {
    const tab = new Player(await first.page.context().newPage());
    await tab.page.goto(url);
    await expect(tab.page.getByText(/You are here as .* in another tab/)).toBeVisible();
    return tab;
  };
  const second = await (await openTab()).join("Bo");
  await expect(first.page.getByRole("list", { name: "Players" }).getByRole("listitem")).toHaveCount(2);

  const third = await openTab();
  await third.page.getByRole("button", { name: "Move to this tab" }).click();
  await third.seated();
  expect((await third.status()).me?.name).toBe("Bo");
  await expect(second.page.getByRole("heading")).toHaveText("You are playing somewhere else");

  await third.chooseInRoomMenu("Leave the table");
  await expect(third.page.getByRole("heading")).toHaveText("You have left the table");
  await expect(first.page.getByRole("list", { name: "Players" }).getByRole("listitem")).toHaveCount(1);
});

test("an owner keeps named saves, and finds and deletes rooms on the start page", async ({
  server,
  visit,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 404/);
  const room = await server.room(oneBlock);
  const owner = await visit(room.ownerUrl);
  const { page } = owner;
  await expect(page).toHaveURL(room.url);
  await owner.join("Ada");

  await owner.chooseInRoomMenu("Named saves…");
  await page.getByLabel("Name of the save").fill("Turn 1/2");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download Turn 1/2" }).click();
  expect(await tableIn(await download)).toMatchObject({
    entities: [{ id: "cube" }],
  });
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await owner.chooseInRoomMenu("Turn edit mode on");
  await page.getByRole("button", { name: "Done" }).click();
  await owner.choose("cube", "Delete");
  await expect.poll(() => owner.entity("cube")).toBeUndefined();
  await owner.chooseInRoomMenu("Named saves…");
  await page.getByRole("button", { name: "Open Turn 1/2 as a new room" }).click();
  await owner.join("Ada");
  expect(page.url()).not.toContain(room.id);
  await owner.sees("cube", [0, 0.425, 0]);

  await owner.chooseInRoomMenu("Start page");
  const rooms = page.getByRole("region", { name: "My rooms" }).getByRole("listitem");
  await expect(rooms).toHaveCount(2);
  await expectAccessible(page);
  await rooms.last().getByRole("button", { name: "Delete Den" }).click();
  await page.getByRole("button", { name: "Delete room" }).click();
  await expect(rooms).toHaveCount(1);
  await rooms.getByRole("button", { name: "Forget Turn 1/2" }).click();
  await page.getByRole("button", { name: "Forget room" }).click();
  await expect(rooms).toHaveCount(0);
  await page.goto(room.url);
  await expect(page.getByRole("heading")).toHaveText("This room does not exist");
});

test("a wrong owner link, the fallback and a missing WebGL are each explained", async ({ server, visit }) => {
  const { url } = await server.room(oneBlock);
  const guest = await visit(`${url}#owner=wrong`);
  const { page } = guest;
  await page.getByRole("button", { name: "Join as a guest" }).click();
  await page.getByLabel("Your name").fill("Ada");
  await expectAccessible(page);
  // Without the host's candidates WebRTC cannot open, as where UDP is blocked.
  await page.evaluate(() => {
    RTCPeerConnection.prototype.setRemoteDescription = async () => undefined;
  });
  await guest.join("Ada");
  await guest.told("you are on a WebSocket");
  await page.getByRole("button", { name: "Connection" }).click();
  await expect(page.getByRole("dialog")).toContainText("TransportWebSocket");

  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.reload();
  await expect(page.getByRole("heading")).toHaveText("This browser cannot draw the table");
});

test.describe("on a server with a key", () => {
  test.use({ settings: { BAIZE_CREATE_KEY: "open sesame" } });

  test("a scene file is opened, and its faults are told", async ({ server, visit, expectedErrors }) => {
    expectedErrors.push(/status of 40[013]/);
    const owner = await visit(server.url);
    const { page } = owner;
    const open = (text: string) =>
      page
        .locator("input[type=file]")
        .setInputFiles({ name: "den.json", mimeType: "application/json", buffer: Buffer.from(text) });
    const enterKey = async (key: string) => {
      await page.getByLabel("Key", { exact: true }).fill(key);
      await page.getByRole("button", { name: "Make the room" }).click();
    };
    await open("not a scene");
    await enterKey("wrong");
    await expect(page.getByRole("alert")).toBeVisible();
    await enterKey("open sesame");
    await expect(page.getByRole("dialog")).toContainText("“den.json” could not be opened");
    await page.keyboard.press("Escape");

    await open(JSON.stringify({ entities: [{ id: "orphan", prefab: "block", parent: "nobody" }] }));
    await enterKey("open sesame");
    await owner.join("Ada");
    await expect(page.getByRole("dialog", { name: "Check the scene’s file" })).toContainText("orphan");
  });
});
