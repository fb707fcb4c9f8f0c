import { expect, test } from "vitest";
import { layerTime } from "./animation";
import { Clock } from "./clock";
import { Replica } from "./replica";

test.each([
  ["nothing that it has heard", { hop: 1 }, []],
  ["each firing that it missed", { hop: 3, constructor: 1 }, ["hop", "hop", "constructor"]],
  ["nothing for a count that was cleared", {}, []],
])("a reconnection fires %s", (_, triggers, want) => {
  const replica = new Replica();
  const fired = [];
  const reset = (triggers) =>
    replica.apply({ type: "update", tick: 0, reset: true, entities: [{ id: "a", animation: { triggers } }] });
  replica.on("roomEvent", ({ data }) => fired.push(data.name));
  reset({ hop: 1 });
  reset(triggers);
  expect(fired).toEqual(want);
});

test("a layer's time runs on when the host's ticks start anew", () => {
  const layer = { state: "Turn", time: 1, since: 7000, speed: 2 };
  const clock = new Clock();
  clock.restart(120, 50);
  clock.epoch = 7000;
  expect(layerTime(layer, clock.hostTime(550))).toBeCloseTo(6);
  clock.restart(0, 4050);
  clock.epoch = 13_000;
  expect(layerTime(layer, clock.hostTime(4550))).toBeCloseTo(14);
});
