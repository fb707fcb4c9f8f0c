import { expect, test } from "vitest";
import { Replica } from "./replica";
import { compose, identity, localize } from "./transform";

const a = { id: "a", prefab: "block", position: [1, 0, 0] };
const b = { id: "b", prefab: "block" };
const ann = { id: "ann", name: "Ann", role: "player" };
const line = (n) => ({ n, time: n, text: `line ${n}` });
const START = { type: "update", tick: 1, reset: true, entities: [a, b], players: [ann], log: [line(1)] };
const EVENTS =
  "inSync playerJoined playerChanged playerLeft entityCreated entityChanged entityDeleted parentChanged ownerChanged roomEvent log zonesChanged zoneCreated gameEvent";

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
  ["a zone", { zones: [{ id: "z" }] }, ["zoneCreated z", "zonesChanged"]],
  ["the game's events", { gameEvents: [{ kind: "rolled" }] }, ["gameEvent"]],
  [
    "a reconnection after which a piece has moved, and another is rounded otherwise",
    {
      ...START,
      entities: [
        { ...a, position: [1.001, 0, 0], rotation: [0, 0.001, 0, -1] },
        { ...b, position: [0, 0, 1] },
      ],
    },
    ["entityChanged b", "inSync"],
  ],
  [
    "a reconnection after which a piece is turned, and another scaled",
    {
      ...START,
      entities: [
        { ...a, rotation: [0, 1, 0, 0] },
        { ...b, scale: [2, 2, 2] },
      ],
    },
    ["entityChanged a", "entityChanged b", "inSync"],
  ],
  [
    "a reconnection after which a piece and a player have changed",
    { ...START, entities: [{ ...a, locked: true }, b], players: [{ ...ann, team: "Sun" }] },
    ["playerChanged ann", "entityChanged a", "inSync"],
  ],
  [
    "a reconnection, as the difference",
    { ...START, entities: [b, { id: "c", prefab: "d6" }], log: [line(1), line(2)] },
    ["entityCreated c", "entityDeleted a", "log line 2", "inSync"],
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

test("a change comes with what was there before, and a reconnection repeats none", () => {
  const replica = joined();
  const rest = (size) => ({
    zones: [{ id: "z", size }],
    settings: { name: `room ${size}` },
    turns: { on: true },
  });
  replica.apply({ type: "update", tick: 2, ...rest(1) });
  const told = [];
  replica.on("entityChanged", (now, before) => told.push([before.local.position, now.local.position]));
  replica.on("zoneChanged", (now, before) => told.push([before.size, now.size]));
  replica.on("zoneDeleted", (zone) => told.push(zone.id));
  replica.on("settingsChanged", (now, before) => told.push([before.name, now.name]));
  replica.apply({ type: "update", tick: 3, ...rest(2), entities: [{ ...a, position: [5, 0, 0], h: 3 }] });
  expect(told.splice(0)).toEqual([
    ["room 1", "room 2"],
    [
      [1, 0, 0],
      [5, 0, 0],
    ],
    [1, 2],
  ]);

  const held = replica.entities.get("a");
  const stop = replica.on("recordsChanged", (kind) => told.push(kind));
  replica.apply({ ...START, ...rest(2), entities: [b, { ...a, position: [5, 0, 0] }] });
  stop();
  expect(told).toEqual([]);
  replica.move(2, { position: [6, 0, 0], rotation: [0, 0, 0, 1] }, 9, true);
  expect(replica.entities.get("a")).toBe(held);
  expect(held.local.position).toEqual([6, 0, 0]);

  replica.apply({ type: "update", tick: 10, removed: { zones: ["z"] } });
  expect(told).toEqual(["z"]);
});
