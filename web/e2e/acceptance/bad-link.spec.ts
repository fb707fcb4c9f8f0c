import { expect, test } from "@playwright/test";
import { TICK_MS } from "../../src/net/messages";
import { acrossBadLink } from "./bad-link";

const TABLE = { size: [200, 40] };
const ROOT = { id: "root", prefab: "block", position: [-90, 3, 0], bodyType: "kinematic" };

test("a 20-piece assembly dragged at 100 ms and 10% loss holds together and moves smoothly", async ({
  launchOptions,
}) => {
  test.setTimeout(240_000);
  const drag = { speed: 4, milliseconds: 15_000 };
  const stop = ROOT.position[0] + (drag.speed * drag.milliseconds) / 1000;
  // Two levels: the other ten each sit half a unit above one of the first nine.
  const children = Array.from({ length: 19 }, (_, n) => {
    const offset = [(n % 3) - 1, n < 9 ? 1 : 1.5, Math.floor((n % 9) / 3) - 1];
    const link =
      n < 9 ? { parent: "root", position: offset } : { parent: `c${n % 9}`, position: [0, 0.5, 0] };
    return { offset, entity: { id: `c${n}`, prefab: "block", size: [0.4, 0.4, 0.4], ...link } };
  });
  const scene = { table: TABLE, entities: [ROOT, ...children.map(({ entity }) => entity)] };
  const { frames, stats } = await acrossBadLink({
    roundTrip: 100,
    loss: 10,
    transport: "webrtc",
    scene,
    drag,
    launchOptions,
  });

  const xs = frames.map(({ x }) => x);
  const moving = xs.slice(
    xs.findIndex((x) => x > xs[0]),
    xs.findIndex((x) => x > stop - 0.002),
  );
  const leastStep = Math.min(...moving.slice(1).map((x, n) => x - moving[n]));
  const overshoot = ((Math.max(...xs) - stop) / drag.speed) * 1000;
  const drift = Math.max(
    ...frames.map(({ offsets }) =>
      Math.max(
        ...children.map(({ entity, offset }) =>
          Math.hypot(...offset.map((x, axis) => x - offsets[entity.id][axis])),
        ),
      ),
    ),
  );
  console.log({ frames: moving.length, leastStep, overshoot, drift, stats });

  expect(stats.loss).toBeGreaterThan(0.02);
  expect(moving.length).toBeGreaterThan(200);
  expect(drift).toBeLessThanOrEqual(0.001);
  // Only the rounding of doubles is allowed for.
  expect(leastStep).toBeGreaterThanOrEqual(-1e-9);
  expect(overshoot).toBeLessThanOrEqual(120);
  expect(Math.abs(xs.at(-1) - stop)).toBeLessThan(0.002);
});

/**
 * The age that the newest snapshot exceeds for a hundredth of the time. The host's clock is placed
 * by each connection's quickest snapshot, which took half the round trip.
 */
function p99Age({ arrivals, end }, roundTrip) {
  const lags = [];
  for (const { at, tick, connection } of arrivals)
    lags[connection] = Math.min(lags[connection] ?? Infinity, at - tick * TICK_MS);
  const ages = [];
  let newest = -Infinity;
  for (const [n, { at, tick, connection }] of arrivals.entries()) {
    newest = Math.max(newest, tick * TICK_MS + lags[connection] - roundTrip / 2);
    for (let now = Math.ceil(at); now < (arrivals[n + 1]?.at ?? end); now++) ages.push(now - newest);
  }
  return Math.round(ages.sort((a, b) => a - b)[Math.floor(ages.length * 0.99)]);
}

test("at 50 ms and 20% loss, WebRTC is 5 times fresher than the WebSocket, and within twice its age without loss", async ({
  launchOptions,
}) => {
  test.setTimeout(600_000);
  const botLines = [
    { type: "grab", id: "root" },
    ...Array.from({ length: 6 }, (_, n) => ({
      type: "move",
      id: "root",
      position: [n % 2 ? -90 : 90, 3, 0],
      seconds: 60,
    })),
  ];
  const age = async (transport, loss) => {
    const scene = { table: TABLE, entities: [ROOT] };
    return p99Age(
      await acrossBadLink({ roundTrip: 50, loss, transport, scene, botLines, listen: 30_000, launchOptions }),
      50,
    );
  };
  const ages = {
    clean: await age("webrtc", 0),
    lossy: await age("webrtc", 20),
    webSocket: await age("websocket", 20),
  };
  console.log("p99 age of the newest snapshot, in ms:", ages);

  expect(ages.webSocket / ages.lossy).toBeGreaterThanOrEqual(5);
  expect(ages.lossy / ages.clean).toBeLessThanOrEqual(2);
});
