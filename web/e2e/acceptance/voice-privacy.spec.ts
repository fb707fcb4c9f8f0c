import { expect, type Player } from "../fixtures";
import { audible, heard, joinVoice, type Talker, test } from "../fixtures/talkers";
import { microphoneIsOpen } from "../fixtures/voices";

const button = ({ page }: Player, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const tabOf = ({ page }: Player) => page.getByRole("tabpanel");
const hears = (listener: Player, speaker: Talker) => heard(listener, speaker).toBeGreaterThan(audible);
const misses = (listener: Player, speaker: Talker) => heard(listener, speaker).toBeLessThan(audible);

async function setTeams(owner: Player, teams: Record<string, string>): Promise<void> {
  const { page } = owner;
  await page.getByRole("tab", { name: "Game" }).click();
  await button(owner, "Teams…").click();
  for (const [name, team] of Object.entries(teams)) {
    await page.getByLabel(`Team of ${name}`).selectOption(team);
    await expect(page.getByLabel(`Team of ${name}`)).toHaveValue(team);
  }
  await button(owner, "Done").click();
  await page.getByRole("tab", { name: "Voice" }).click();
}

async function reloadAndRejoin(player: Player, message: string): Promise<void> {
  await player.page.reload();
  await player.seated();
  await player.told(message);
  expect(await microphoneIsOpen(player.page)).toBe(false);
  await button(player, "Join again").click();
  await button(player, /^Microphone: /)
    .locator("svg")
    .waitFor();
  await button(player, "Chat").click();
  await player.page.getByRole("tab", { name: "Voice" }).click();
}

test("a player is heard only by those whom they chose", async ({ server, talker }) => {
  const room = await server.room({ entities: [] });
  const ann = await talker(room.ownerUrl, { name: "Ann", seat: "White", hertz: 440 });
  const bo = await talker(room.url, { name: "Bo", seat: "Red", hertz: 1250 });
  const cy = await talker(room.url, { name: "Cy", seat: "Spectator", hertz: 2100 });
  for (const player of [ann, bo, cy]) await joinVoice(player);
  const toTeam = tabOf(bo).getByLabel("Talk only to my team");
  /** Unmutes from the message that says why the page has muted the player. */
  const unmuteAfter = async (player: Talker, news: string) => {
    const message = player.page.locator(".toast", { hasText: news });
    await expect(message).toBeVisible();
    await expect(tabOf(player).getByRole("button", { name: "Unmute" })).toBeVisible();
    await misses(ann, player);
    await message.getByRole("button", { name: "Unmute" }).click();
  };

  await test.step("a spectator listens with no microphone, and is muted on getting the floor", async () => {
    await hears(cy, bo);
    expect(await microphoneIsOpen(cy.page)).toBe(false);
    await ann.page.getByLabel("Spectators may speak").click();
    await unmuteAfter(cy, "You may speak now.");
    await hears(ann, cy);
    await ann.page.getByLabel("Spectators may speak").click();
    await misses(ann, cy);
    await expect.poll(() => microphoneIsOpen(cy.page)).toBe(false);
  });

  await test.step("team talk reaches the team alone, and shows on no other page", async () => {
    await setTeams(ann, { Ann: "Sun", Bo: "Sun" });
    await toTeam.click();
    await misses(cy, bo);
    await hears(ann, bo);
    await hears(cy, ann);
    await expect(cy.page.locator(".players [data-seat=red]")).not.toContainText("speaking");
    await expect(tabOf(bo).getByRole("listitem").filter({ hasText: "Does not hear you" })).toHaveText(/Cy/);
  });

  await test.step("it is still for the team after a reload", async () => {
    await reloadAndRejoin(bo, "You were in voice, talking to your team.");
    await hears(ann, bo);
    await misses(cy, bo);
  });

  await test.step("a player who leaves the team stops hearing it", async () => {
    await setTeams(ann, { Ann: "Moon" });
    await misses(ann, bo);
  });

  await test.step("a speaker who is moved to another team is muted first", async () => {
    await setTeams(ann, { Bo: "Moon" });
    await unmuteAfter(bo, "Your team is now Moon.");
    await hears(ann, bo);
  });

  await test.step("a speaker who loses their team reaches nobody, until they choose everyone", async () => {
    await setTeams(ann, { Bo: "" });
    await expect(tabOf(bo)).toContainText("You have no team now");
    await Promise.all([misses(ann, bo), misses(cy, bo)]);
    await toTeam.click();
    await hears(cy, bo);
  });

  await test.step("an owner's unmute opens nobody's microphone", async () => {
    await button(ann, "Mute Bo for everyone").click();
    await misses(cy, bo);
    await button(ann, "Let Bo speak").click();
    await unmuteAfter(bo, "An owner has let you speak again.");
    await hears(ann, bo);
  });

  await test.step("a mute and the volumes outlast a reload", async () => {
    await tabOf(bo).getByLabel("Volume of Ann").fill("0.5");
    await bo.page.keyboard.press("Shift+Y");
    await reloadAndRejoin(bo, "You were in voice, muted.");
    await hears(bo, ann);
    await misses(ann, bo);
    await expect(tabOf(bo).getByLabel("Volume of Ann")).toHaveValue("0.5");
  });

  await test.step("switching voice off closes the microphones, and on again opens none", async () => {
    await ann.page.getByLabel("Allow voice").click();
    await expect(tabOf(bo)).toContainText("Voice is off");
    await ann.page.getByLabel("Allow voice").click();
    await expect(tabOf(bo)).toContainText("Talk at the table");
    await expect(tabOf(bo).getByRole("alert")).toHaveCount(0);
    expect(await microphoneIsOpen(bo.page)).toBe(false);
  });
});

test("the microphone is never left open", async ({ server, talker }) => {
  const room = await server.room({ entities: [] });
  const ann = await talker(room.ownerUrl, { name: "Ann", seat: "White", hertz: 440 });
  const { page } = ann;
  const { keyboard, mouse } = page;
  const inBar = button(ann, /^Microphone: /);
  const isLive = () => expect(inBar).toHaveClass(/\blive\b/);
  const isShut = () => expect(inBar).not.toHaveClass(/\blive\b/);
  await joinVoice(ann);

  await test.step("joining too often only takes longer", async () => {
    for (let n = 0; n < 10; n++) {
      await isLive();
      await button(ann, "Leave voice").click();
      expect(await microphoneIsOpen(page)).toBe(false);
      await button(ann, "Join voice").click();
    }
    await isLive();
  });

  await tabOf(ann).getByLabel("Push to talk").click();
  for (const [name, end] of Object.entries({
    "its release": () => keyboard.up("y"),
    "a loss of the window's focus": () => page.evaluate(() => dispatchEvent(new Event("blur"))),
    Command: () => keyboard.press("Meta"),
  })) {
    await test.step(`the key is let go by ${name}`, async () => {
      await keyboard.down("y");
      await isLive();
      await end();
      await isShut();
      await keyboard.up("y");
    });
  }

  await test.step("the pointer passing the button does not let go of the key", async () => {
    await keyboard.down("y");
    await inBar.hover();
    await mouse.move(5, 200);
    await isLive();
    await keyboard.up("y");
  });

  await test.step("the button holds through a slip, and lets go though its panel has closed", async () => {
    await tabOf(ann).getByRole("button", { name: "Hold to talk" }).hover();
    await mouse.down();
    await mouse.move(5, 200);
    await page.getByRole("tab", { name: "Chat" }).dispatchEvent("click");
    await isLive();
    await mouse.up();
    await isShut();
  });

  await test.step("a key that is held into the chat types nothing, and one that is typed says nothing", async () => {
    const message = page.getByLabel("Message", { exact: true });
    await page.locator(".stage").focus();
    await keyboard.down("y");
    await message.click();
    await keyboard.down("y");
    await keyboard.up("y");
    await isShut();
    await keyboard.down("y");
    await expect(message).toHaveValue("y");
    await isShut();
    await keyboard.up("y");
  });

  await test.step("its keys do nothing else, and work in a dialog", async () => {
    await page.locator(".stage").focus();
    await keyboard.press("?");
    await expect(page.getByRole("dialog").getByText(/^(Shift\+)?Y$/)).toHaveCount(2);
    await keyboard.down("y");
    await isLive();
    await keyboard.up("y");
    await keyboard.press("Escape");
  });

  await test.step("leaving the table closes it", async () => {
    await ann.chooseInRoomMenu("Leave the table");
    await expect.poll(() => microphoneIsOpen(page)).toBe(false);
  });
});
