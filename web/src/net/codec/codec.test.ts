import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { MAX_INPUT_POSES } from "../generated/transport";
import { DatagramError, Decoder, encodeInput, newer, withPoses } from "./index";

/** The vectors that the Go codec generates and checks too. */
function vectors(name: string) {
  return JSON.parse(
    readFileSync(new URL(`../../../../internal/net/wire/testdata/${name}.json`, import.meta.url), "utf8"),
  );
}

const bytes = (hex: string) => new Uint8Array(Buffer.from(hex, "hex"));
const snapshots = vectors("snapshots");

describe("withPoses", () => {
  test("reads Go's packed poses bit for bit", () => {
    for (const { run, poses } of vectors("poses")) {
      const entities = Array.from({ length: run.first + run.count }, () => ({}));
      expect(withPoses(entities, [run])).toEqual([{}, ...poses]);
    }
  });

  test("refuses a run that does not fit its entities or its data", () => {
    const [{ run }] = vectors("poses");
    expect(() => withPoses([{}], [run])).toThrow("outside the entities");
    expect(() => withPoses([{}, {}], [{ ...run, count: 1 }])).toThrow("length");
  });
});

describe("Decoder", () => {
  test.each(Object.keys(snapshots))("reads Go's snapshots bit for bit: %s", (name) => {
    const decoder = new Decoder();
    for (const want of snapshots[name]) {
      const poses = (want.poses ?? []).map((p) => ({
        handle: p.Handle,
        position: p.position,
        rotation: p.rotation,
        resting: p.Resting,
      }));
      const got = decoder.decode(bytes(want.hex));
      expect(got).toEqual({ kind: "snapshot", tick: want.tick, poses });
      expect(decoder.ack()).toEqual({ seq: want.ackSeq, bits: BigInt(want.ackBits) });
      expect(decoder.lost).toBe(want.lost);
      // The caller owns what it gets.
      for (const pose of got.kind === "snapshot" ? got.poses : []) pose.position.fill(Number.NaN);
    }
  });

  test("reads a pong that lies inside a larger buffer", () => {
    const decoder = new Decoder();
    const pong = bytes("ff0201020304fcfdfeff").subarray(1);
    expect(decoder.decode(pong)).toEqual({ kind: "pong", sent: 0x04030201, tick: 0xfffefdfc });
    expect(decoder.ack()).toBeUndefined();
  });

  const first = Object.values(snapshots)[0][0].hex;
  test.each([
    ["nothing", ""],
    ["an unknown kind", `09${first.slice(2)}`],
    ["a short pong", "0201020304"],
    ["a snapshot that is cut short", first.slice(0, -8)],
    ["a snapshot with bytes to spare", `${first}0000`],
    ["more than a datagram holds", first + "00".repeat(1150)],
  ])("refuses %s, and stays as it was", (_, hex) => {
    const decoder = new Decoder();
    expect(() => decoder.decode(bytes(hex))).toThrow(DatagramError);
    expect(decoder.received).toBe(0);
    expect(decoder.decode(bytes(first))).toEqual(new Decoder().decode(bytes(first)));
  });

  test("gives only bounded, finite poses or a DatagramError for mutated datagrams", () => {
    let state = 1;
    const below = (n: number) => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return Math.floor((state / 2 ** 32) * n);
    };
    const outcomes = { read: 0, refused: 0 };
    for (let round = 0; round < 20; round++) {
      for (const session of Object.values(snapshots)) {
        const decoder = new Decoder();
        for (const { hex } of session) {
          const good = bytes(hex);
          const bad = new Uint8Array(below(4) === 0 ? below(1200) : good.length).fill(
            [0, 255, below(256)][below(3)],
          );
          bad.set(good.subarray(0, below(2) === 0 ? bad.length : Math.min(8, bad.length)));
          bad[below(8) === 0 ? below(7) : 7 + below(good.length - 7)] ^= 1 << below(8);
          let got: ReturnType<Decoder["decode"]>;
          try {
            got = decoder.decode(below(8) === 0 ? bad : good);
          } catch (error) {
            expect(error).toBeInstanceOf(DatagramError);
            outcomes.refused++;
            continue;
          }
          const poses = got.kind === "snapshot" ? got.poses : [];
          const sound = poses.every(
            (p) => p.position.every(Number.isFinite) && Math.abs(Math.hypot(...p.rotation) - 1) < 1e-9,
          );
          expect(sound && poses.length <= 512).toBe(true);
          outcomes.read += poses.length;
        }
      }
    }
    expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(50);
  });
});

describe("encodeInput", () => {
  test.each(vectors("inputs"))(
    "writes Go's bytes: $name",
    ({ seq, ackSeq, ackBits, markers, poses, ping, hex }) => {
      const streams = (poses ?? []).map((p) => ({ ...p, stream: p.Stream }));
      const ack = { seq: ackSeq, bits: BigInt(ackBits) };
      expect(encodeInput({ seq: seq + 65536, ack, markers, poses: streams, ping })).toEqual(bytes(hex));
    },
  );

  const pose = { stream: 0, position: [1, 2, 3], rotation: [0, 0, 0, 1] };
  const encode = (poses) => encodeInput({ seq: 0, markers: 0, poses });
  test.each([
    ["a position that is not a number", { ...pose, position: [Number.NaN, 0, 0] }],
    ["a position beyond float32", { ...pose, position: [0, 1e39, 0] }],
    ["a rotation with no direction", { ...pose, rotation: [0, 0, 0, 0] }],
  ])("leaves out %s", (_, bad) => {
    expect(encode([bad, pose])).toEqual(encode([pose]));
  });

  test("stops at the most poses that fit", () => {
    expect(encode(Array(100).fill(pose))).toEqual(encode(Array(MAX_INPUT_POSES).fill(pose)));
  });
});

test("newer follows the clock round its wrap", () => {
  expect([newer(2, 1), newer(1, 1), newer(1, 2), newer(0, 0xffffffff)]).toEqual([true, false, false, true]);
});
