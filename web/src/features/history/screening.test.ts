import { expect, test } from "vitest";
import { Replica } from "../../net";
import { Clock } from "../../net/clock";
import type { EntityRecord, Update } from "../../net/messages";
import { pastOf } from "../../net/past";
import { Screening } from "./screening";

const settings = { name: "", table: {}, seats: [] };
const block = (id: string, x: number, more = {}): EntityRecord => ({
  id,
  prefab: "block",
  position: [x, 0, 0],
  ...more,
});
const update = (fields: Partial<Update>): Update => ({ type: "update", tick: 1, ...fields });
const at = (x: number) => ({
  position: [x, 0, 0] as [number, number, number],
  rotation: [0, 0, 0, 1] as [number, number, number, number],
});
const places = ({ entities }: Replica) =>
  [...entities.values()].map(({ id, local }) => `${id}${local.position[0]}`).sort();

function lookingBack() {
  const client = { replica: new Replica(), clock: new Clock(), detour: undefined };
  const zones = [{ id: "z", kind: "hidden" as const, position: at(0).position, size: at(1).position }];
  client.replica.apply(
    update({ reset: true, settings, zones, entities: [block("a", 1), block("b", 2, { parent: "a" })] }),
  );
  client.replica.move(3, at(7), 5, true);
  const table = update({ reset: true, settings, entities: [block("a", 9), block("old", 8)] });
  const past = pastOf({
    type: "past",
    seq: 1,
    past: { at: 1, begins: 0, ends: 2, fields: ["settings", "zones"], table },
  });
  if (!past.ok) throw new Error(past.message);
  return { replica: client.replica, screening: new Screening(client, past) };
}

test("the past stays on show while the game goes on, and chat comes through", () => {
  const { replica, screening } = lookingBack();
  screening.apply(update({ entities: [block("c", 3, { h: 3 })], log: [{ n: 1, time: 1, text: "Hello" }] }));
  screening.move(1, at(4), 6, true);
  expect([places(replica), replica.zones.size, replica.log.length]).toEqual([["a9", "old8"], 0, 1]);
});

test("the present comes back with all that happened meanwhile, and takes the next poses", () => {
  const { replica, screening } = lookingBack();
  screening.apply(update({ entities: [block("c", 3, { h: 3 })] }));
  screening.move(1, at(4), 6, true);
  screening.end();
  expect([places(replica), replica.zones.size]).toEqual([["a4", "b2", "c7"], 1]);
  replica.move(1, at(0), 2, true);
  replica.move(2, at(5), 7, true);
  expect(places(replica)).toEqual(["a4", "b5", "c7"]);
});

test("only what touches no piece can be sent from the past", () => {
  const { screening } = lookingBack();
  expect(screening.forbids({ type: "flip", id: "a" })).toContain("the past");
  expect(screening.forbids({ type: "chat", text: "Look!" })).toBeUndefined();
});
