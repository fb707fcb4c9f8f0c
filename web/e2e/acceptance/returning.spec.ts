import type { WebSocketRoute } from "@playwright/test";
import { expect, expectAccessible, type Player, test } from "../fixtures";
import { asOwner, button, chosenSeat, dealt, heading, holds, phone, setTick } from "../fixtures/evening";

async function manage({ page }: Player, name: string, action: string): Promise<void> {
  await button(page, "Seats").click();
  await button(page, `Manage ${name}`).click();
  await page.getByRole("button", { name: action }).click();
}

test("a player whom the room has let go is back in their seat, with nobody else there", async ({
  server,
  visit,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_CONNECTION_REFUSED|status of 50[23]/);
  const room = await server.room(dealt);
  const ann = await (await visit(room.ownerUrl)).join("Ann", "White");
  const bo = await (await visit(room.url)).join("Bo", "Red");
  await setTick(ann, "Anyone with the link can join", false);
  // The host treats ten minutes away as leaving. This browser is the one from before that.
  const storageState = await bo.page.context().storageState();
  await bo.chooseInRoomMenu("Leave the table");
  await ann.chooseInRoomMenu("Leave the table");
  await heading(ann.page, "You have left the table");
  const back = await visit(room.url, { storageState, serviceWorkers: "allow" });
  await back.seated();
  await holds(back, "KH");

  await test.step("a page that is opened while the server is down waits for it", async () => {
    await back.page.evaluate(() => navigator.serviceWorker.ready);
    await back.page.goto("about:blank");
    await server.stop();
    await back.page.goto(room.url);
    await heading(back.page, "Waiting for the server");
    await server.start();
    await back.seated();
    await holds(back, "KH");
  });

  await test.step("and so does one that has loaded, and gets no answer", async () => {
    await ann.page.route("**/api/**", (route) => route.fulfill({ status: 502 }));
    await ann.page.reload();
    await heading(ann.page, "Waiting for the server");
    await ann.page.unrouteAll();
    await chosenSeat(ann.page, /White Kept for you/);
  });
});

test("a link moves a player to another device once, and the owner link offers the owner's seat", async ({
  server,
  visit,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 410/);
  const room = await server.room(dealt);
  const ann = await (await visit(room.ownerUrl)).join("Ann", "White");
  await ann.chooseInRoomMenu("Switch device…");
  const link = await ann.page.getByRole("textbox", { name: "Link to your seat" }).inputValue();
  await expectAccessible(ann.page);
  const moved = await visit(link, phone);
  await moved.seated();
  await holds(moved, "AS");
  await expect(moved.page).toHaveURL(room.url);
  await heading(ann.page, "You are playing somewhere else");
  await moved.chooseInRoomMenu("Named saves…");

  const late = await visit(link);
  await expect(late.page.getByRole("alert")).toContainText("This link has been used");
  await late.page.goto(room.ownerUrl);
  await chosenSeat(late.page, /Spectator/);
  await button(late.page, "Go on as Ann").click();
  await late.seated();
  await holds(late, "AS");
});

test("a guest cannot undo being benched, and is told of being removed", async ({ server, visit }) => {
  const room = await server.room("chess");
  const ann = await (await visit(room.ownerUrl)).join("Ann");
  const bo = await visit("about:blank");
  let [socket, online]: [WebSocketRoute | undefined, boolean] = [undefined, true];
  await bo.page.routeWebSocket(/socket/, (route) => {
    socket = route;
    return online ? route.connectToServer() : route.close();
  });
  await bo.page.goto(`${room.url}?transport=websocket`);
  await bo.join("Bo");

  await setTick(ann, "Change seats", false);
  await manage(ann, "Bo", "Free their seat");
  await expect.poll(async () => (await bo.status()).me?.role).toBe("spectator");
  await bo.chooseInRoomMenu("Leave the table");
  await button(bo.page, "Join again").click();
  await expect(bo.page.getByRole("radio", { name: /^Black/ })).toBeDisabled();
  await bo.join("Bo");
  expect((await bo.status()).me?.role).toBe("spectator");

  online = false;
  await socket?.close();
  await ann.page.reload();
  await ann.seated();
  await manage(ann, "Bo", "Remove from the room");
  await expect.poll(() => ann.page.evaluate(() => window.baize.players().length)).toBe(1);
  await ann.page.reload();
  await ann.seated();
  await button(ann.page, "Invite").click();
  await expect(ann.page.getByRole("dialog")).toContainText("The room is closed");
  await ann.page.keyboard.press("Escape");
  await setTick(ann, "Anyone with the link can join", true);
  online = true;
  await expect(bo.page.getByRole("alert").first()).toContainText("An owner removed you");
});

test("the join form seats nobody by surprise", async ({ server, visit }) => {
  const room = await server.room("chess");
  await (await visit(room.url)).join("Ann");
  const third = await visit(room.url, phone);
  const { page } = third;
  await chosenSeat(page, /^Black/);
  const second = await (await visit(room.url)).join("A\u200bnn");
  expect((await second.status()).me?.name).toBe("Ann 2");
  await expect(page.getByRole("alert")).toContainText("“Black” has just been taken");
  await chosenSeat(page, /Spectator/);
  await expect(page.getByRole("radio", { name: /Spectator/ })).toBeInViewport();
  await button(page, "More seats…").tap();
  await page.evaluate(() => scrollTo(0, 0));
  await expect(button(page, "Join the table")).toBeInViewport({ ratio: 1 });
  await page.getByLabel("Your name").fill("\u3164");
  await button(page, "Join the table").tap();
  await expect(page.getByRole("alert")).toContainText("others can see");
});

test("a link that is wrong, or a little off, is explained", async ({ server, visit, expectedErrors }) => {
  expectedErrors.push(/status of 404/);
  const room = await server.room("chess");
  const guest = await visit(`${room.url}#owner=wrong`);
  const { page } = guest;
  await heading(page, "This owner link does not work");
  await page.goto(server.url);
  await heading(page, "Set a new table");
  await expect(page.getByText("Owner", { exact: true })).toHaveCount(0);
  for (const path of ["/r/", "/nope"]) {
    await page.goto(server.url + path);
    await heading(page, "There is nothing here");
  }
  for (const tail of [".", ")", "/x"]) {
    await page.goto(room.url + tail);
    await heading(page, "Chess");
    await expect(page).toHaveURL(room.url);
  }
  await guest.join("Bo");
  await asOwner(room, "DELETE", "");
  await heading(page, "This room has been deleted");
  await page.reload();
  await heading(page, "This room has been deleted");
});
