import { expect, test } from "vitest";
import { Replica } from "./replica";
import { compose, identity, localize } from "./transform";

const a = { id: "a", prefab: "block", position: [1, 0, 0] };
const b = { id: "b", prefab: "block" };
const ann = { id: "ann", name: "Ann", role: "player" };
const line = (n) => ({ n, time: n, text: `line ${n}` });
const START = { type: "update", tick: 1, reset: true, entities: [a, b], players: [ann], log: [line(1)] };
const EVENTS =
  "inSync playerJoined playerChanged playerLeft entityCreated entityChanged entityDeleted parentChanged ownerChanged roomEvent log zonesChanged";

function joined() {
  const replica = new Replica();
  replica.apply(START);
  return replica;
}

test.each([
  ["a spawn", { entities: [{ id: "c", prefab: "d6", h: 3 }] }, ["entityCreated c"]],
  ["a deletion", { removed: { entities: ["a", "unknown"] } }, ["entityDeleted a"]],
  ["a new parent", { entities: [{ ...b, parent: "a", h: 3 }] }, ["entityChanged b", "parentChanged b"]],
  ["a claim", { entities: [{ ...a, owner: "ann" }] }, ["entityChanged a", "ownerChanged a"]],
  [
    "players",
    { players: [{ ...ann, id: "bob" }], removed: { players: ["ann"] } },
    ["playerJoined bob", "playerLeft ann"],
  ],
  [
    "a line and an event",
    { log: [line(2)], events: [{ name: "rolled" }] },
    ["log line 2", "roomEvent rolled"],
  ],
  ["a zone", { zones: [{ id: "z" }] }, ["zonesChanged"]],
  [
    "a reconnection, as the difference",
    { ...START, entities: [b, { id: "c", prefab: "d6" }], log: [line(1), line(2)] },
    ["playerChanged ann", "entityChanged b", "entityCreated c", "entityDeleted a", "log line 2", "inSync"],
  ],
])("tells of %s", (_, update, want) => {
  const replica = joined();
  const told = [];
  for (const name of EVENTS.split(" ")) {
    replica.on(name, (subject) =>
      told.push(`${name} ${subject?.id ?? subject?.text ?? subject?.name ?? ""}`.trim()),
    );
  }
  replica.apply({ type: "update", tick: 2, ...update });
  expect(told).toEqual(want);
});

test.each([
  ["keeps a record that comes", { notes: [{ id: "n2" }] }, ["n1", "n2"], ["notes"]],
  ["drops one that is removed", { removed: { notes: ["n1"] } }, [], ["notes"]],
  ["drops what a reset leaves out", { reset: true }, [], ["players", "notes"]],
  ["says nothing of a removal that changes nothing", { removed: { notes: ["unknown"] } }, ["n1"], []],
  ["takes no log line or event for a record", { log: [line(2)], events: [{ name: "a" }] }, ["n1"], []],
])("for a kind that the SDK does not know, the replica %s", (_, update, ids, kinds) => {
  const replica = joined();
  replica.apply({ type: "update", tick: 2, notes: [{ id: "n1" }] });
  const notes = replica.records("notes");
  const told = [];
  replica.on("recordsChanged", (kind) => told.push(kind));
  replica.apply({ type: "update", tick: 3, ...update });
  expect([[...notes.keys()], told]).toEqual([ids, kinds]);
});

test.each([
  ["is replaced", { turns: { round: 2 } }, { round: 2 }, ["turns"]],
  ["stays while updates leave it out", {}, { round: 1 }, []],
  ["goes with a null", { turns: null }, undefined, ["turns"]],
  ["goes with a reset that leaves it out", { reset: true }, undefined, ["players", "turns"]],
])("a kind's only record %s", (_, update, want, kinds) => {
  const replica = joined();
  replica.apply({ type: "update", tick: 2, turns: { round: 1 } });
  const told = [];
  replica.on("recordsChanged", (kind) => told.push(kind));
  replica.apply({ type: "update", tick: 3, ...update });
  expect([replica.single("turns"), told]).toEqual([want, kinds]);
});

test("a record replaces the fields, and without a handle keeps the pose", () => {
  const replica = joined();
  replica.apply({ type: "update", tick: 2, entities: [{ ...a, label: "old", scale: [2, 2, 2] }] });
  replica.move(1, { position: [5, 0, 0], rotation: [0, 0, 0, 1] }, 4, false);
  replica.apply({ type: "update", tick: 3, entities: [{ ...a, locked: true }] });
  replica.move(1, { position: [4, 0, 0], rotation: [0, 0, 0, 1] }, 2, false);
  expect(replica.entities.get("a")).toEqual({
    id: "a",
    prefab: "block",
    locked: true,
    local: { ...identity(), position: [5, 0, 0] },
  });
});

test("children follow links and deletions", () => {
  const replica = joined();
  replica.apply({ type: "update", tick: 2, entities: [{ ...b, parent: "a", h: 3 }] });
  expect([...replica.children("a")].map(({ id }) => id)).toEqual(["b"]);
  replica.apply({ type: "update", tick: 3, removed: { entities: ["b"] } });
  expect([...replica.children("a")]).toEqual([]);
});

test("a pose that overtakes a new connection's first update is kept", () => {
  const replica = joined();
  replica.restart();
  replica.move(2, { position: [7, 0, 0], rotation: [0, 0, 0, 1] }, 3, true);
  replica.apply({ ...START, entities: [b, a] });
  expect([replica.world("a").position[0], replica.world("b").position[0]]).toEqual([7, 0]);
});

test("transforms compose without shear, and invert exactly under an uneven scale (rule S3)", () => {
  const quarter = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  const parent = { position: [10, 0, 0], rotation: quarter, scale: [2, 3, 4] };
  const local = { position: [1, 1, 1], rotation: quarter, scale: [1, 2, 1] };
  const near = (t) =>
    Object.fromEntries(Object.entries(t).map(([key, v]) => [key, v.map((x) => expect.closeTo(x, 12))]));
  const world = compose(identity(), parent, local);
  expect(world).toEqual(near({ position: [14, 3, -2], rotation: [0, 1, 0, 0], scale: [2, 6, 4] }));
  expect(localize(world, parent, world)).toEqual(near(local));
});
