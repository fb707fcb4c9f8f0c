import { expect, expectAccessible } from "../fixtures";
import { Wearer } from "../fixtures/headset";
import { audible, heard, joinVoice, type Talker, test } from "../fixtures/talkers";
import { block, loudness, tapOutput } from "../fixtures/voices";
import { acrossBadLink } from "./bad-link";

for (const blocked of [undefined, "udp"]) {
  test(`two players hear each other${blocked ? " with UDP blocked" : ""}`, async ({ server, talker }) => {
    const room = await server.room({ entities: [] });
    const ann = await talker(room.ownerUrl, { name: "Ann", seat: "White", hertz: 440, blocked });
    const bo = await talker(room.url, { name: "Bo", seat: "Red", hertz: 1250, blocked });
    const tab = bo.page.getByRole("tabpanel");
    expect((await ann.status()).transport).toBe(blocked ? "websocket" : "webrtc");
    await expect(bo.page.getByRole("button", { name: "Join voice" })).toHaveCount(0);
    await joinVoice(ann);
    await joinVoice(bo);

    await test.step("each finds the other's tone, and not their own", async () => {
      await heard(ann, bo).toBeGreaterThan(audible);
      await heard(bo, ann).toBeGreaterThan(audible);
      await heard(ann, ann).toBeLessThan(audible);
      await expect(ann.page.locator(".players [data-seat=red]")).toContainText("speaking");
      await ann.page.waitForFunction(() => window.baize.avatars()[0].speaking);
    });

    await test.step("it is louder on the speaker's side, unless it is plain", async () => {
      const leftOverRight = async (listener: Talker, speaker: Talker) => {
        const [left, right] = await loudness(listener.page, speaker.hertz);
        return left - right;
      };
      // Red sits to the left of White.
      await expect.poll(() => leftOverRight(ann, bo)).toBeGreaterThan(2);
      await expect.poll(() => leftOverRight(bo, ann)).toBeLessThan(-2);
      await tab.getByLabel("Voices come from the seats").click();
      await expect.poll(async () => Math.abs(await leftOverRight(bo, ann))).toBeLessThan(0.5);
    });

    await test.step("it stops on mute", async () => {
      await tab.getByRole("button", { name: "Mute", exact: true }).click();
      await heard(ann, bo).toBeLessThan(audible);
      await tab.getByRole("button", { name: "Unmute" }).click();
      await heard(ann, bo).toBeGreaterThan(audible);
    });

    await test.step("it is back within 5 s of a restart", async () => {
      await server.stop();
      await heard(ann, bo).toBeLessThan(audible);
      await server.start();
      const began = Date.now();
      await Promise.all([heard(ann, bo).toBeGreaterThan(audible), heard(bo, ann).toBeGreaterThan(audible)]);
      console.log(`voice was back after ${Date.now() - began} ms`);
      expect(Date.now() - began).toBeLessThan(5000);
    });
    if (blocked) return;

    await test.step("push to talk sends only while its key is held", async () => {
      await tab.getByLabel("Push to talk").click();
      await heard(ann, bo).toBeLessThan(audible);
      await bo.page.keyboard.down("y");
      await heard(ann, bo).toBeGreaterThan(audible);
      await bo.page.keyboard.up("y");
      await heard(ann, bo).toBeLessThan(audible);
      await tab.getByLabel("Push to talk").click();
      await heard(ann, bo).toBeGreaterThan(audible);
    });

    await test.step("a volume is the listener's own", async () => {
      await tab.getByLabel("Volume of Ann").fill("0");
      await heard(bo, ann).toBeLessThan(audible);
      await expectAccessible(bo.page);
    });

    await test.step("an owner mutes a player, and switches voice off", async () => {
      await ann.page.getByRole("button", { name: "Mute Bo for everyone" }).click();
      await heard(ann, bo).toBeLessThan(audible);
      await expect(tab).toContainText("An owner has muted you.");
      await ann.page.getByLabel("Allow voice").click();
      await expect(tab).toContainText("Voice is off");
    });
  });
}

test("the page says why voice cannot work, and play goes on", async ({ server, visit, wall }) => {
  const room = await server.room({ entities: [{ id: "pawn", prefab: "pawn", position: [0, 0.425, 0] }] });
  const player = await visit(room.url);
  const { page } = player;
  await page.evaluate(block, { protocols: "udp|tcp", port: wall });
  await page.evaluate(() => {
    navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("No", "NotAllowedError"));
  });
  await player.join("Ada");
  await joinVoice(player);
  const tab = page.getByRole("tabpanel");
  await expect(tab).toContainText("The microphone is blocked");
  await page.evaluate(() => Object.defineProperty(navigator, "mediaDevices", { value: undefined }));
  await tab.getByRole("button", { name: "Try again" }).click();
  await expect(tab).toContainText("only to pages that come over HTTPS");
  await expect(tab).toContainText("This network lets only the page through", { timeout: 40_000 });
  await page.getByRole("button", { name: "Close the panel" }).click();
  await player.drag("pawn", [3, 0, 2]);
  await player.sees("pawn", [3, 0.425, 2]);
});

test("a headset joins and leaves voice from its menu", async ({ server, visit, talker }) => {
  const room = await server.room({ entities: [] });
  const ann = await talker(room.url, { name: "Ann", seat: "White", hertz: 440 });
  await joinVoice(ann);
  const bo = await Wearer.of(await visit(room.url));
  await bo.page.evaluate(tapOutput);
  await bo.join("Bo", "Red");
  await bo.enter();
  for (const label of ["More", "Voice", "Join voice"]) await bo.pick(label);
  await heard(bo, ann).toBeGreaterThan(audible);
  await bo.pick("Leave voice");
  await expect(ann.page.getByRole("tabpanel")).toContainText("Nobody else has joined yet.");
});

test("at 100 ms and 10% loss, with 200 dice rolling, under 5% of the samples are concealed", async ({
  launchOptions,
}) => {
  const entities = Array.from({ length: 200 }, (_, n) => ({
    id: `die${n}`,
    prefab: "d6",
    position: [(n % 20) - 10, 0.2, Math.floor(n / 20) - 5],
  }));
  const job = { roundTrip: 100, loss: 10, transport: "webrtc", scene: { entities }, launchOptions };
  const heard = await acrossBadLink({ ...job, talk: 20_000 });
  console.log(heard);
  expect(heard.loss).toBeGreaterThan(0.1);
  expect(heard.snapshots).toBeGreaterThan(200);
  expect(heard.samples).toBeGreaterThan(15 * 48_000);
  expect(heard.concealed).toBeLessThan(0.05);
});
