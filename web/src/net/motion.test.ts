import { describe, expect, test } from "vitest";
import { Clock } from "./clock";
import { LOG_LINES } from "./generated/transport";
import { TICK_MS } from "./messages";
import { Motion } from "./motion";
import { Replica } from "./replica";
import { identity, localize } from "./transform";

const UPRIGHT = [0, 0, 0, 1];
const at = (x, rotation = UPRIGHT) => ({ position: [x, 0, 0], rotation });
const yaw = (degrees) => [0, Math.sin((degrees * Math.PI) / 360), 0, Math.cos((degrees * Math.PI) / 360)];
const degreesOf = (q) => (2 * Math.acos(Math.min(1, Math.abs(q[3]))) * 180) / Math.PI;
const block = (id, x, fields = {}) => ({ id, prefab: "block", position: [x, 0, 0], ...fields });
const steps = (values) => values.slice(1).map((value, index) => value - values[index]);

function seeded(seed) {
  let state = seed * 7919 + 1;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** A page that draws a frame a tick, and only while it is asked to. The entities have the handles 1, 2, 3. */
function watch(...entities) {
  const replica = new Replica();
  const clock = new Clock();
  const page = { replica, tick: 1000, awake: false, frames: 0, asleep: false, drawn: new Map() };
  const now = () => page.tick * TICK_MS;
  const motion = new Motion({ replica, clock, now });
  motion.on("wake", () => {
    page.awake = true;
  });
  const frame = () => {
    page.tick++;
    if (!page.awake || page.asleep) return;
    page.frames++;
    page.awake = motion.frame(now());
    for (const { id, world } of motion.changed.slice(0, motion.changedCount))
      page.drawn.set(id, structuredClone(world));
  };
  clock.restart(page.tick, now());
  replica.apply({ type: "update", tick: page.tick, reset: true, entities });
  frame();
  return Object.assign(page, {
    motion,
    clock,
    x: (id) => page.drawn.get(id).position[0],
    update: (fields) => replica.apply({ type: "update", tick: page.tick, ...fields }),
    snapshot(handle, pose, resting = false, tick = page.tick) {
      clock.observeSnapshot(tick, now());
      replica.move(handle, pose, tick, resting);
    },
    /** Runs some ticks, and returns what `each` gives after each frame. */
    run: (ticks, each = () => {}) =>
      Array.from({ length: ticks }, (_, n) => {
        frame();
        return each(n);
      }),
  });
}

describe("faults that other engines shipped", () => {
  test("A child at world x = 12 is put under a parent at x = 10 while it is being interpolated: every drawn frame has x = 12", () => {
    const page = watch(block("parent", 10), block("child", 12));
    const xs = page.run(80, (n) => {
      if (n < 20 && n % 2 === 0) page.snapshot(2, { position: [12, n / 10, 0], rotation: UPRIGHT });
      if (n === 20)
        page.update({ entities: [block("child", 0, { parent: "parent", position: [2, 2, 0], h: 3 })] });
      return page.x("child");
    });
    for (const x of xs) expect(x).toBeCloseTo(12, 9);
    expect(page.drawn.get("child").position[1]).toBe(2);
  });

  test("A child at local x = 1 moves from a parent at 10 to one at −10; a pose from before arrives afterwards: x stays 11, never −9", () => {
    const page = watch(block("a", 10), block("b", -10), block("child", 1, { parent: "a" }));
    page.update({ entities: [block("child", 21, { parent: "b", h: 4 })] });
    page.snapshot(3, at(1), false, page.tick - 2);
    for (const x of page.run(60, () => page.x("child"))) expect(x).toBeCloseTo(11, 9);
    expect(page.replica.world("child").position[0]).toBe(11);
  });

  test("A pose arrives before the spawn or link that it belongs to: kept for later, and no orphan is drawn", () => {
    const page = watch(block("a", 10));
    page.snapshot(2, at(5), true, page.tick + 2);
    page.snapshot(2, at(4), false, page.tick + 1);
    page.run(10);
    expect([...page.drawn.keys()]).toEqual(["a"]);
    page.update({ tick: page.tick - 10, entities: [block("late", 1, { parent: "a", h: 2 })] });
    page.run(60);
    expect(page.x("late")).toBe(15);
  });

  test("500 spawns are queued and a piece is put under the last: the link never precedes its parent", () => {
    const page = watch(block("piece", 499));
    const spawns = Array.from({ length: 500 }, (_, n) => block(`s${n}`, n, { h: n + 2 }));
    const parents = [];
    page.replica.on("parentChanged", (entity) => parents.push(page.motion.world(entity.parent)?.position[0]));
    page.update({ entities: [...spawns, block("piece", 0, { parent: "s499", h: 502 })] });
    expect(parents).toEqual([499]);
    for (const x of page.run(30, () => page.x("piece"))) expect(x).toBe(499);
    expect(page.drawn.size).toBe(501);
  });

  test("The last three packets of a move are lost: the peer still ends at the resting pose", () => {
    const page = watch(block("a", 0));
    page.run(120, (n) => {
      if (n <= 14 && n % 2 === 0) page.snapshot(1, at(n / 10));
      if (n === 28) page.snapshot(1, at(2), true);
    });
    expect([page.x("a"), page.awake]).toEqual([2, false]);
  });

  test("The previous holder's packets arrive after a new grab: ignored", () => {
    const page = watch(block("a", 0, { heldBy: "them" }));
    page.update({ entities: [block("a", 0, { heldBy: "me", stream: 7 })] });
    page.motion.override("a", at(3));
    const xs = page.run(30, (n) => {
      page.snapshot(1, at(-n), false, page.tick - 30);
      return page.x("a");
    });
    expect(new Set(xs)).toEqual(new Set([3]));
  });

  test("A late pose names a deleted piece: it stays gone", () => {
    const page = watch(block("a", 0));
    page.snapshot(1, at(1));
    page.update({ removed: { entities: ["a"] } });
    page.drawn.clear();
    page.snapshot(1, at(2));
    page.update({ entities: [block("b", 7, { h: 2 })] });
    page.run(30);
    expect([...page.drawn.keys(), ...page.replica.entities.keys()]).toEqual(["b", "b"]);
    expect([page.motion.world("a"), page.x("b")]).toEqual([undefined, 7]);
  });

  test("A piece turns 0.01° a tick for 9,000 ticks: peers show 90°", () => {
    const page = watch(block("a", 0));
    page.run(9060, (n) => n <= 9000 && n % 2 === 0 && page.snapshot(1, at(0, yaw(n / 100)), n === 9000));
    expect(degreesOf(page.drawn.get("a").rotation)).toBeCloseTo(90, 4);
  });

  test("A piece rests for 70,000 ticks and then moves: the move applies, from where it stood", () => {
    const page = watch(block("a", 0));
    page.snapshot(1, at(0), true);
    page.run(70_000);
    expect(page.frames).toBe(1);
    const xs = page.run(60, (n) => {
      if (n <= 20 && n % 2 === 0) page.snapshot(1, at(0.1 + n / 20), n === 20);
      return page.x("a");
    });
    expect([xs[0], xs.at(-1)]).toEqual([0, 1.1]);
    // Easing in from rest peaks a quarter above the steady 0.05.
    expect(Math.max(...steps(xs))).toBeLessThan(0.063);
  });

  test("A tab sleeps for 60 s: bounded memory, and it wakes to the current state", () => {
    const page = watch(block("a", 0));
    page.update({ log: Array.from({ length: LOG_LINES }, (_, n) => ({ n, time: 0, text: "a line" })) });
    page.asleep = true;
    const size = () =>
      JSON.stringify([page.motion, page.replica], (_, v) =>
        v instanceof Map ? [...v] : typeof v === "number" ? 0 : v,
      ).length;
    const sizes = page.run(3600, (n) => {
      if (n % 2 === 0) page.snapshot(1, at(n / 1000), n === 3598);
      const log = [{ n: 1e4 + n, time: n, text: "a line" }];
      page.update({
        removed: { entities: [`s${1e4 + n - 1}`] },
        entities: [block(`s${1e4 + n}`, 0, { h: n + 2 })],
        log,
      });
      return n === 1001 || n === 3597 ? size() : 0;
    });
    expect(sizes[3597]).toBeLessThanOrEqual(sizes[1001]);
    page.run(10);
    page.asleep = false;
    page.run(1);
    expect([page.x("a"), page.awake]).toEqual([3.598, false]);
  });
});

describe("a drag over a lossy link", () => {
  const SPEED = 0.05;
  const STOP = 240;

  test.each([0, 0.1, 0.2])(
    "at %d loss the root never steps backwards, stops within 120 ms, and children keep their offsets",
    (loss) => {
      for (let seed = 0; seed < 40; seed++) {
        const random = seeded(seed);
        const page = watch(
          block("root", 0, { scale: [2, 1, 3] }),
          block("child", 1, { parent: "root", rotation: yaw(30) }),
        );
        const inFlight = [];
        let known = 0;
        const frames = page.run(STOP + 120, (n) => {
          // The holder also stalls now and then, which the host takes for a rest, and sends more precisely.
          if (random() >= loss && !(loss > 0 && n % 50 > 43)) known = Math.min(n, STOP);
          const resting = n - known >= 4;
          const pose = at(
            resting || loss === 0 ? known * SPEED : Math.round(known * SPEED * 256) / 256,
            yaw(known),
          );
          if (n % 2 === 0 && random() >= loss)
            inFlight.push([n + 3 + Math.floor(random() * 3), pose, resting, page.tick]);
          for (const [due, ...snapshot] of inFlight) if (due === n) page.snapshot(1, ...snapshot);
          return {
            x: page.x("root"),
            offset: localize(identity(), page.drawn.get("root"), page.drawn.get("child")).position,
          };
        });
        const xs = frames.map((frame) => frame.x);
        expect(Math.min(...steps(xs.slice(0, STOP + 3)))).toBeGreaterThanOrEqual(-1e-9);
        expect(Math.max(...xs) - STOP * SPEED).toBeLessThanOrEqual((120 / TICK_MS) * SPEED);
        expect(xs.at(-1)).toBe(STOP * SPEED);
        expect(
          Math.max(...frames.map(({ offset }) => Math.hypot(offset[0] - 1, offset[1], offset[2]))),
        ).toBeLessThan(1e-9);
        if (loss === 0)
          expect(
            Math.max(...steps(xs.slice(30, STOP)).map((step) => Math.abs(step / SPEED - 1))),
          ).toBeLessThan(0.11);
      }
    },
  );

  test("a stream that breaks off is guessed for at most 120 ms, and then given up", () => {
    const page = watch(block("a", 0));
    const xs = page.run(200, (n) => {
      if (n <= 40 && n % 2 === 0) page.snapshot(1, at(n * SPEED));
      return page.x("a");
    });
    expect(Math.max(...xs)).toBeGreaterThan(42 * SPEED);
    expect(Math.max(...xs)).toBeLessThanOrEqual((40 + 120 / TICK_MS) * SPEED);
    expect([xs.at(-1), page.awake]).toEqual([40 * SPEED, false]);
  });

  test("pointers at half the rate do not lengthen the delay, and never run out of poses", () => {
    const clock = new Clock();
    for (let tick = 0; tick < 600; tick += 4) {
      clock.advance(tick * TICK_MS);
      if (tick > 0) expect(clock.drawnTick).toBeLessThan(tick - 4);
      clock.observeSnapshot(tick, tick * TICK_MS, true);
    }
    expect(clock.delay).toBeCloseTo(83.3, 0);
  });

  test("the delay grows with jitter and loss, and stays within 400 ms", () => {
    const delayAfter = (arrival) => {
      const clock = new Clock();
      for (let tick = 0; tick < 600; tick += 2)
        if (arrival(tick) >= 0) clock.observeSnapshot(tick, tick * TICK_MS + arrival(tick));
      return clock.delay;
    };
    expect(delayAfter(() => 50)).toBeCloseTo(83.3, 0);
    expect(delayAfter((tick) => (tick % 4) * 20)).toBeGreaterThan(110);
    expect(delayAfter((tick) => (tick % 8 === 0 ? -1 : 50))).toBeGreaterThan(105);
    expect(delayAfter((tick) => (tick % 4) * 1000)).toBe(400);
  });
});

describe("placing", () => {
  test("a flip looks like a quick turn", () => {
    const page = watch(block("card", 0));
    page.run(600);
    page.update({ entities: [block("card", 0, { rotation: [0, 0, 1, 0], h: 2 })] });
    const turned = page.run(60, () => degreesOf(page.drawn.get("card").rotation));
    expect(Math.max(...steps([0, ...turned]))).toBeLessThan(45);
    expect(turned[15]).toBeGreaterThan(170);
    expect([turned.at(-1), page.awake]).toEqual([180, false]);
  });

  test.each([
    ["a teleport is drawn at once", { entities: [block("a", 9, { h: 2, jump: true })] }, "a", 9, 9],
    ["a new pose is blended in", { entities: [block("a", 9, { h: 2 })] }, "a", 0.1, 3],
    [
      "a piece under a new id moves on from the old",
      { removed: { entities: ["a"] }, entities: [block("b", 9, { h: 2, was: "a" })] },
      "b",
      0.1,
      3,
    ],
    [
      "a new connection's state is blended in",
      { reset: true, tick: 5, entities: [block("a", 9)] },
      "a",
      0.1,
      3,
    ],
  ])("%s", (_, update, id, least, most) => {
    const page = watch(block("a", 0));
    page.update(update);
    const xs = page.run(60, () => page.x(id));
    expect(xs[0]).toBeGreaterThanOrEqual(least);
    expect(xs[0]).toBeLessThanOrEqual(most);
    expect(xs.at(-1)).toBe(9);
  });

  test("a change of scale grows into place, and reaches the children", () => {
    const page = watch(block("a", 0), block("child", 1, { parent: "a" }));
    page.update({ entities: [{ id: "a", prefab: "block", scale: [3, 1, 1] }] });
    const xs = page.run(60, () => page.x("child"));
    expect(xs[0]).toBeLessThan(1.5);
    expect([xs.at(-1), page.drawn.get("child").scale]).toEqual([3, [3, 1, 1]]);
  });

  test("a piece that is put on a moving parent waits until the parent is drawn there", () => {
    const page = watch(block("cart", 0), block("load", 3));
    const xs = page.run(50, (n) => {
      if (n % 2 === 0) page.snapshot(1, at(n / 10));
      if (n === 30) page.update({ entities: [block("load", 0, { parent: "cart", h: 3 })] });
      return page.x("load");
    });
    expect(Math.min(...steps(xs))).toBeGreaterThan(-1e-6);
    expect(Math.max(...steps(xs))).toBeLessThan(0.11);
    expect(xs.at(-1)).toBe(page.x("cart"));
  });

  test("a watcher sees no jump when a dragged piece is released", () => {
    const page = watch(block("a", 0));
    const xs = page.run(90, (n) => {
      if (n <= 30 && n % 2 === 0) page.snapshot(1, at(n / 10));
      if (n === 31) page.update({ entities: [block("a", 3.2, { h: 2 })] });
      return page.x("a");
    });
    expect(Math.min(...steps(xs))).toBeGreaterThanOrEqual(0);
    expect(Math.max(...steps(xs))).toBeLessThan(0.16);
    expect(xs.at(-1)).toBe(3.2);
  });

  test("a marker is interpolated, and rides on its parent", () => {
    const page = watch(block("cart", 10));
    page.update({ markers: [{ id: "m", player: "p", kind: "left", parent: "cart", ...at(0), h: 2 }] });
    page.run(10);
    page.snapshot(2, at(1), true);
    const xs = page.run(20, () => page.motion.markerWorld("m").position[0]);
    expect(xs.some((x) => x > 10.1 && x < 10.9)).toBe(true);
    expect(xs.at(-1)).toBe(11);
  });
});

describe("the local player's drag", () => {
  test("moves the piece and its children at once, and needs no frames while it is still", () => {
    const page = watch(block("a", 0), block("child", 1, { parent: "a" }), block("other", 5));
    page.motion.override("a", at(4));
    page.run(1);
    expect(page.motion.changed.slice(0, page.motion.changedCount).map(({ id }) => id)).toEqual([
      "a",
      "child",
    ]);
    expect([page.x("a"), page.x("child"), page.awake]).toEqual([4, 5, false]);
  });

  test("keeps a held child's world pose while its parent moves", () => {
    const page = watch(block("box", 0), block("lid", 1, { parent: "box" }));
    page.motion.override("lid", at(4));
    page.run(40, (n) => {
      page.snapshot(1, at(n / 10));
      expect(page.x("lid")).toBeCloseTo(4, 9);
    });
  });

  test("glides back after a refusal", () => {
    const page = watch(block("a", 0));
    page.motion.override("a", at(4));
    page.run(100);
    page.motion.glideBack("a");
    const xs = page.run(60, () => page.x("a"));
    expect(xs[0]).toBeGreaterThan(3);
    expect(Math.max(...steps(xs))).toBeLessThanOrEqual(0);
    expect([xs.at(-1), page.awake]).toEqual([0, false]);
  });

  test.each([
    ["places it", (page) => page.update({ entities: [block("a", 4, { h: 2 })] }), 2],
    ["only streams on", () => {}, 1],
  ])("hands over without replaying the drag when the host %s", (_, released, handle) => {
    const page = watch(block("a", 0));
    const xs = page.run(140, (n) => {
      if (n <= 40) page.motion.override("a", at(n / 10));
      if (n >= 6 && n <= 44 && n % 2 === 0) page.snapshot(1, at((n - 6) / 10));
      if (n === 46) {
        released(page);
        page.motion.handOver("a", page.tick);
      }
      if (n > 46 && n <= 66 && n % 2 === 0) page.snapshot(handle, at(4 + (n - 46) / 10), n === 66);
      return page.x("a");
    });
    expect(Math.min(...steps(xs))).toBeGreaterThanOrEqual(-1e-9);
    expect(Math.max(...steps(xs))).toBeLessThan(0.16);
    expect([xs.at(-1), page.awake]).toEqual([6, false]);
  });

  const flicks = [0, 1].flatMap((trailing) =>
    [1, 2, 4, 6, 8, 10].flatMap((first) => [0, 3, 12].map((answer) => [trailing, first, answer])),
  );
  test.each(flicks)(
    "does not pass the place of a quick drop: the host had it at %i, streams after %i ticks and answers after %i",
    (trailing, first, answer) => {
      const page = watch(block("a", 0));
      page.run(20);
      page.motion.override("a", at(3));
      const released = page.tick + 1;
      const xs = page.run(90, (n) => {
        if (n === 0 && trailing) page.snapshot(1, at(trailing));
        if (n === answer) page.motion.handOver("a", released);
        if (n >= first && n <= first + 20 && (n - first) % 2 === 0) page.snapshot(1, at(3), n === first + 20);
        return page.x("a");
      });
      expect(Math.max(...xs)).toBeLessThan(3.001);
      if (first <= 2) expect(Math.min(...xs)).toBeGreaterThan(2.999);
      expect([xs.at(-1), page.awake]).toEqual([3, false]);
    },
  );
});

describe("a throw", () => {
  const speed = 0.3;
  /** Throws along X. The host's piece flies for 40 ticks, and the page hears of it a round trip later. */
  function throwing(trip, hostSpeed = speed) {
    const page = watch(block("a", 0));
    page.motion.override("a", at(0));
    page.run(5);
    page.motion.launch(
      "a",
      Array.from({ length: 25 }, (_, n) => at(n * speed)),
    );
    const xs = page.run(200, (n) => {
      const flown = n - trip;
      if (flown === 0) {
        page.update({ entities: [block("a", 0, { h: 2 })] });
        page.motion.handOver("a", page.tick);
      }
      if (flown > 0 && flown <= 40 && flown % 2 === 0) page.snapshot(2, at(flown * hostSpeed), flown === 40);
      return page.x("a");
    });
    return { page, xs };
  }

  test.each([1, 6, 18])(
    "flies from the first frame, and never stalls or jumps, at a round trip of %i ticks",
    (trip) => {
      const { page, xs } = throwing(trip);
      expect(xs[0]).toBeGreaterThan(0.9 * speed);
      const flying = steps(xs.filter((x) => x < 39 * speed));
      expect(Math.min(...flying)).toBeGreaterThan(0.45 * speed);
      expect(Math.max(...flying)).toBeLessThan(1.1 * speed);
      expect([xs.at(-1), page.awake]).toEqual([40 * speed, false]);
    },
  );

  test.each([0.05, -0.2, 0.4])("blends into a flight that the host makes at %d a tick", (hostSpeed) => {
    const { page, xs } = throwing(6, hostSpeed);
    expect(Math.max(...steps(xs).map(Math.abs))).toBeLessThan(2.5 * speed);
    expect(xs.at(-1)).toBeCloseTo(40 * hostSpeed, 9);
    expect(page.awake).toBe(false);
  });

  test.each([
    ["is refused", (page) => page.motion.glideBack("a"), 0],
    ["is answered, and nothing moves", (page) => page.motion.handOver("a", page.tick), 0],
    ["is caught", (page) => page.motion.override("a", at(1)), 1],
  ])("ends when it %s", (_, end, x) => {
    const page = watch(block("a", 0));
    page.motion.override("a", at(0));
    page.motion.launch("a", [at(0), at(1), at(2)]);
    page.run(30);
    expect(page.x("a")).toBe(2);
    end(page);
    page.run(90);
    expect([page.x("a"), page.awake]).toEqual([x, false]);
  });
});

test("a Motion made after joining draws what is there", () => {
  const { replica, clock } = watch(block("a", 10), block("child", 1, { parent: "a" }));
  const motion = new Motion({ replica, clock, now: () => 0 });
  expect([motion.frame(0), motion.changedCount, motion.world("child").position]).toEqual([
    false,
    2,
    [11, 0, 0],
  ]);
});
