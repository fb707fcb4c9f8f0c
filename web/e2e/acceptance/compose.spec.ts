import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type Browser, expect, test } from "@playwright/test";
import { boardOf, play } from "../fixtures/chess";
import { Player } from "../fixtures/player";

test.skip(!process.env.BAIZE_INSIDE_COMPOSE, "acceptance/compose_test.go runs this beside the container");

async function sit(browser: Browser, url: string, seat: string): Promise<Player> {
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  await page.goto(url);
  return new Player(page).join(seat, seat);
}

async function overWebRTC(...players: Player[]): Promise<void> {
  for (const player of players) {
    await expect
      .poll(() => player.status(), { timeout: 60_000 })
      .toMatchObject({ state: "connected", transport: "webrtc" });
  }
}

test("players at the container's two addresses find their table unchanged after a restart", async ({
  browser,
  request,
}) => {
  const created = await request.post("http://127.0.0.1:8080/api/rooms", { data: { game: "chess" } });
  const room = `8080/r/${(await created.json()).id}`;
  const white = await sit(browser, `http://127.0.0.1:${room}`, "White");
  const black = await sit(browser, `http://192.0.2.1:${room}`, "Black");
  await overWebRTC(white, black);
  await play(white, black, "e2e4");
  await play(black, white, "c7c5");
  await white.still();

  await promisify(execFile)("docker-compose", ["restart"], { cwd: process.env.BAIZE_INSIDE_COMPOSE });
  await overWebRTC(white, black);

  const headset = await sit(browser, `https://192.0.2.1:${room}`, "Spectator");
  await overWebRTC(headset);
  expect(await headset.page.evaluate(() => isSecureContext)).toBe(true);
  expect(await black.page.evaluate(() => isSecureContext)).toBe(false);
  for (const player of [white, black, headset]) {
    await expect.poll(() => boardOf(player)).toBe("rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR");
  }
  await play(white, headset, "g1f3");
});
