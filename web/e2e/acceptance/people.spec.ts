import type { Page } from "@playwright/test";
import type { Scene } from "../../src/net";
import { expect, expectAccessible, test } from "../fixtures";

const markup = {
  name: "<b>Bo</b>",
  chat: '<img src="x"> & hello',
  label: "<i>Crate</i>",
  room: "<u>Den</u>",
};
const scene: Scene = {
  name: "Friday",
  table: { size: [14, 10] },
  seats: [{ seat: "white" }, { seat: "green" }, { seat: "red" }],
  entities: [
    { id: "crate", prefab: "block", label: markup.label, position: [-3, 0.5, 0] },
    { id: "die", prefab: "d6", position: [0, 0.2, -2] },
    { id: "card", prefab: "card", face: "AS", hand: "green" },
  ],
};
const phone = {
  viewport: { width: 375, height: 667 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 0.25,
};
const desktop = { viewport: { width: 960, height: 540 }, deviceScaleFactor: 0.25 };

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const closeDialog = (page: Page) => button(page, "Close").last().click();

declare global {
  interface Window {
    soundsStarted: number;
  }
}

function countSounds(): void {
  const { start } = AudioBufferSourceNode.prototype;
  window.soundsStarted = 0;
  AudioBufferSourceNode.prototype.start = function (...times) {
    window.soundsStarted++;
    start.apply(this, times);
  };
}

test("an owner and a guest on a phone talk, point, change seats and manage the room", async ({
  server,
  visit,
}) => {
  const room = await server.room(scene);
  const ann = await (await visit(room.ownerUrl, desktop)).join("Ann", "White");
  const bo = await (await visit(room.url, phone)).join(markup.name, "Green");
  const [desk, hand] = [ann.page, bo.page];
  const heard = () => desk.evaluate(() => window.soundsStarted);
  const pointedOut = hand.getByRole("status", { name: "Pings and rulers" });
  const crates = async () => (await bo.entities()).filter(({ label }) => label === markup.label);
  await desk.evaluate(countSounds);

  await test.step("a piece is heard to land, and a roll shows without opening the chat", async () => {
    // Sound starts with a gesture and follows the drawn frames, so one landing can go unheard.
    await expect(async () => {
      for (const z of [1, -2]) {
        await ann.drag("crate", [-3, 0, z]);
        await ann.still();
      }
      expect(await heard()).toBeGreaterThan(0);
    }).toPass({ timeout: 30_000 });
    await ann.point("die");
    await desk.keyboard.press("r");
    await expect(hand.getByRole("log").locator(".roll")).toBeInViewport();
    await expect(hand.getByRole("log")).toContainText(/Ann rolled [1-6] \(d6\)/);
  });

  await test.step("chat is marked unread, and stays text", async () => {
    await button(hand, "Chat").tap();
    await hand.getByLabel("Message", { exact: true }).fill(markup.chat);
    await button(hand, "Send").tap();
    await expect(button(desk, "Chat, 1 unread")).toBeVisible();
    await expectAccessible(desk);
    await desk.keyboard.press("t");
    await expect(desk.getByRole("log")).toContainText(`${markup.name}: ${markup.chat}`);
    await expect(desk.getByLabel("Message", { exact: true })).toBeFocused();
    await desk.keyboard.type("ready");
    await desk.keyboard.press("Enter");
    await expect(hand.getByRole("log")).toContainText("Ann: ready");
    await Promise.all([expectAccessible(desk), expectAccessible(hand)]);
    await desk.keyboard.press("Escape");
    await expect(button(desk, "Chat")).toBeVisible();
    await button(hand, "Close the panel").tap();
  });

  await test.step("Tab pings and measures, and moves the focus once the mouse rests", async () => {
    await ann.point("crate");
    await desk.keyboard.press("Tab");
    await expect(pointedOut).toHaveText(`Ann pinged ${markup.label}.`);
    await ann.point([-2, 0, 2]);
    await desk.keyboard.down("Tab");
    await ann.point([2, 0, 2], 2);
    await desk.keyboard.up("Tab");
    await expect(pointedOut).toHaveText(/^Ann measured (9\.9|10\.[01]) in · 25\.\d cm\.$/);
    await expect(desk.getByRole("application")).toBeFocused();
    await desk.keyboard.press("Tab");
    await expect(button(desk, /room menu/)).toBeFocused();

    await ann.choose([0, 0, 0], "Measure from here");
    await ann.click([2, 0, 0]);
    await expect(pointedOut).toHaveText(/^Ann measured (4\.9|5\.[01]) in/);
  });

  await test.step("a copy lands at the pointer, in silence once muted, and a reset takes it away", async () => {
    await button(desk, "Mute the table's sounds").click();
    const before = await heard();
    await ann.point("crate");
    await desk.keyboard.press("Control+c");
    await ann.point([3, 0, 1]);
    await desk.keyboard.press("Control+v");
    await expect.poll(crates).toHaveLength(2);
    await bo.sees((await crates()).find(({ id }) => id !== "crate")?.id ?? "", [3, 0.5, 1], 0.1);
    await desk.keyboard.press("Tab");
    await expect(desk.getByRole("status", { name: "Pings and rulers" })).toContainText("Ann pinged");
    expect(await heard()).toBe(before);
    await expect(desk.getByRole("log")).toContainText(`Ann copied “${markup.label}”`);

    await ann.chooseInRoomMenu("Reset the table…");
    await button(desk, "Reset the table").click();
    await expect.poll(crates).toHaveLength(1);
  });

  await test.step("a seat with a hand is reserved, and an owner gives it", async () => {
    await button(hand, "Seats").tap();
    await button(hand, "Stand up").tap();
    await expect(hand.getByRole("list", { name: "Spectators" })).toContainText(markup.name);
    await button(hand, "Sit here: Red").tap();
    await expect(desk.getByRole("list", { name: "Players" })).toContainText(`${markup.name} Red`);
    await button(desk, "Seats").click();
    await expect(desk.getByRole("list", { name: "Seats" })).toContainText("Green Reserved");
    await Promise.all([expectAccessible(desk), expectAccessible(hand)]);
    await button(desk, "Give Green to someone").click();
    await button(desk, markup.name).click();
    await expect.poll(async () => (await bo.status()).me?.seat).toBe("green");

    await button(desk, `Manage ${markup.name}`).click();
    await expectAccessible(desk);
    await button(desk, /^Free their seat/).click();
    await expect.poll(async () => (await bo.status()).me?.role).toBe("spectator");
    await closeDialog(desk);
  });

  await test.step("the room's settings bind a guest, until they are made an owner", async () => {
    await ann.chooseInRoomMenu("Room settings…");
    await desk.getByRole("textbox", { name: "Name" }).fill(markup.room);
    await desk.getByLabel("Change seats").uncheck();
    await desk.getByLabel("Chat and ping").uncheck();
    await expect(hand.getByRole("dialog")).toContainText("An owner has turned off changing seats.");
    await expect(hand).toHaveTitle(`${markup.room} · Baize`);
    await expectAccessible(desk);
    await closeDialog(desk);
    await closeDialog(hand);
    await button(hand, "Chat").tap();
    await expect(button(hand, "Send")).toBeDisabled();

    await button(desk, "Seats").click();
    await button(desk, `Manage ${markup.name}`).click();
    await button(desk, /^Make an owner/).click();
    await expect(button(hand, "Send")).toBeEnabled();
    await bo.chooseInRoomMenu("Room settings…");
    await expect(hand.getByLabel("Change seats")).not.toBeChecked();
    await expectAccessible(hand);
    for (const page of [desk, hand])
      await expect(page.locator("i, u, img[src=x], b:text('Bo')")).toHaveCount(0);
  });

  await test.step("someone who is removed stays out, and the mute is remembered", async () => {
    await button(desk, `Manage ${markup.name}`).click();
    await button(desk, /^Remove from the room/).click();
    await expect(hand.getByRole("heading", { name: "You were removed from the room" })).toBeVisible();
    await button(hand, "Ask to come back").tap();
    await expect(hand.getByRole("heading", { name: "This room is closed" })).toBeVisible();
    await desk.reload();
    await expect(button(desk, "Mute the table's sounds")).toHaveAttribute("aria-pressed", "true");
  });
});
