import { expect, test } from "./fixtures";
import { boardOf, operaGame, play } from "./fixtures/chess";

test("two players play the Opera Game over WebRTC, and a late joiner sees the mate", async ({
  server,
  visit,
}) => {
  test.slow();
  const morphy = await visit(server.url);
  await morphy.page.getByRole("button", { name: /^Chess/ }).click();
  await morphy.join("Morphy", "White");
  await morphy.page.getByRole("button", { name: "Invite" }).click();
  const link = await morphy.page.getByRole("textbox", { name: "Invite link" }).inputValue();
  await morphy.page.keyboard.press("Escape");
  const duke = await (await visit(link)).join("The Duke", "Black");

  expect(operaGame).toHaveLength(33);
  for (const [n, ply] of operaGame.entries()) {
    await (n % 2 === 0 ? play(morphy, duke, ply) : play(duke, morphy, ply));
  }

  const count = await (await visit(link)).join("The Count", "Spectator");
  for (const player of [morphy, duke, count]) {
    await expect.poll(() => boardOf(player)).toBe("1n1Rkb1r/p4ppp/4q3/4p1B1/4P3/8/PPP2PPP/2K5");
    expect(await player.status()).toMatchObject({ transport: "webrtc" });
  }
});
