// The host's ICE and SCTP are our own, so each browser's are tried against them.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "../fixtures";
import { firefox } from "../fixtures/engines/firefox";
import { Server } from "../fixtures/server";

const PIECES = 200;
// Labels that do not compress, so that the table takes many packets.
const entities = Array.from({ length: PIECES }, (_, n) => ({
  id: `p${n}`,
  prefab: "checker",
  label: createHash("sha256").update(String(n)).digest("hex"),
  position: [1.5 * (n % 20) - 15, 0.1, 1.5 * Math.floor(n / 20) - 11],
}));

/** The body of a function that plays at a link, in a page that holds only the SDK. */
async function player(): Promise<string> {
  const entryPoints = [fileURLToPath(new URL("../fixtures/engines/channels.mjs", import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, globalName: "channels" });
  return `${outputFiles[0].text}; return channels.play(...arguments)`;
}

const played = { transports: ["webrtc", "webrtc"], reconnections: 0, relabelled: PIECES, carriedTo: 6 };

test("Chromium's data channels carry a table, a large intent and a drag", async ({ server, page }) => {
  const room = await server.room({ table: { width: 40, depth: 30 }, entities });
  await page.goto(`${server.url}/healthz`);
  const script = `(function () { ${await player()} })(${JSON.stringify(room.ownerUrl)})`;
  expect(await page.evaluate(script)).toEqual(played);
});

// Firefox sends no WebRTC to loopback, so this test runs itself again in a namespace with another address.
const ADDRESS = "10.9.0.1";
const NAMESPACE = `
  ip link add inner type veth peer name outer && ip address add ${ADDRESS}/24 dev inner &&
  for device in lo inner outer; do ip link set $device up; done && ip route add default dev inner &&
  IN_NAMESPACE=1 npx playwright test --project=acceptance webrtc.spec -g Firefox --output "$0"`;

test("Firefox's data channels carry a table, a large intent and a drag", async () => {
  const missing = ["firefox-esr", "Xvfb"].filter((each) => spawnSync("which", [each]).status !== 0);
  test.skip(missing.length > 0, `It needs ${missing.join(" and ")}.`);
  if (!process.env.IN_NAMESPACE) {
    execFileSync("unshare", ["--net", "sh", "-c", NAMESPACE, test.info().outputPath()], { stdio: "inherit" });
    return;
  }
  const server = await Server.launch({}, ADDRESS);
  const home = await mkdtemp(join(tmpdir(), "baize-engine-"));
  const stops = [() => rm(home, { recursive: true, force: true, maxRetries: 5 }), () => server.remove()];
  try {
    const room = await server.room({ table: { width: 40, depth: 30 }, entities });
    const driver = await firefox(home, (stop) => stops.unshift(stop));
    await driver.go(server.url);
    expect(await driver.run(await player(), [room.ownerUrl])).toEqual(played);
  } finally {
    for (const stop of stops) await stop();
  }
});
