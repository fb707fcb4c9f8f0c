import { AnimationClip, NumberKeyframeTrack, Object3D } from "three";
import { expect, test } from "vitest";
import type { Layer } from "../../net";
import { ALL, ClipPlayer } from "./clips";

const slide = (name: string, axis: string, to: number) =>
  new AnimationClip(name, 4, [new NumberKeyframeTrack(`.position[${axis}]`, [0, 4], [0, to])]);
const clips = [slide("walk", "x", 4), slide("run", "x", 40), slide("rise", "y", 8)];
const now = 1_800_000_001_000;
const from = (state: string, speed: number): Layer => ({ state, speed, time: 0.5, since: now - 1000 });

test.each<[string, Layer | undefined, number[], boolean]>([
  ["with no layer, the clips that go together loop on the clock", undefined, [1, 2, 0], true],
  ["a layer plays its clip alone", from("run", 1), [15, 0, 0], true],
  ["a paused layer holds its time", from(ALL, 0), [0.5, 1, 0], false],
  ["one that runs backwards wraps round", from("walk", -1), [3.5, 0, 0], true],
  ["a state that is no clip leaves the rest pose", from("fly", 1), [0, 0, 0], false],
])("%s", (_, base, position, moving) => {
  const root = new Object3D();
  const player = new ClipPlayer(root, clips);
  player.follow(undefined);
  player.pose(now - 300);
  player.follow(base && { layers: { base } });
  expect(player.pose(now)).toBe(moving);
  expect(root.position.toArray()).toEqual(position.map((x) => expect.closeTo(x)));
});
