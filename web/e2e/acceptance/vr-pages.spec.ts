import { expect, test } from "../fixtures";
import { asBot } from "../fixtures/bot";
import { Wearer } from "../fixtures/headset";

const numbered = (word: string) => Array.from({ length: 30 }, (_, n) => `${word} ${n + 1}`).join("\n");

test("a headset takes its turn, keeps score, and reads the notes and the log", async ({ server, visit }) => {
  const room = await server.room("spades");
  const vera = await (await (await Wearer.of(await visit(room.url))).join("Vera")).enter();
  await vera.pick("Start playing");
  const link = `https://${"w".repeat(90)}.example`;
  await asBot(room.url, "Bo", [
    { type: "saveTab", title: "Bids", text: numbered("Bid") },
    { type: "saveTab", title: "Tricks", text: `${link}\n${numbered("Trick")}` },
    { type: "chat", text: "Your lead" },
  ]);
  const menu = () => expect.poll(async () => (await vera.words()).menu);
  const read = async (tab: string) => {
    await vera.pick("Read");
    await vera.pick(tab);
  };
  await expect.poll(async () => (await vera.words()).notice).toContain("Your lead");
  await vera.tap("right", "b-button");

  await read("Game");
  await menu().toContain("Your turn · round 1");
  await vera.pick("Vera +1");
  await menu().toContainEqual(expect.stringContaining("Vera 1"));
  await vera.pick("End the turn");
  await menu().toContainEqual(expect.stringMatching(/^(Bo's turn · round 1|Your turn · round 2)$/));

  await read("Notes");
  await menu().toContain("How to play");
  await vera.pick("Next note");
  await menu().toContain("Bid 1");
  await vera.pick("›");
  await menu().toContain("Bid 12");
  await vera.pick("Next note");
  await menu().toContain("Trick 1");
  expect((await vera.words()).menu.join("")).toContain(link);

  await read("Chat");
  await menu().toContainEqual(expect.stringContaining("Your lead"));
});
