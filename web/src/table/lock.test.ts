import { expect, test } from "vitest";
import { type Entity, Replica } from "../net";
import { toLock, toUnlock } from "./lock";

test.each([
  ["a lock takes the parts first, but no welded one and no rider", toLock, [], "board", "token tray board"],
  ["it skips a part that is locked already", toLock, ["token"], "board", "tray board"],
  ["unlocking frees the parts after the piece", toUnlock, ["board", "token"], "board", "board token"],
  ["unlocking a part frees what holds it", toUnlock, ["board", "tray", "token"], "token", "board tray token"],
])("%s", (_, choose, locked: string[], id, expected) => {
  const replica = new Replica();
  const entities = [
    { id: "board", prefab: "block" },
    { id: "tray", prefab: "block", parent: "board" },
    { id: "token", prefab: "block", parent: "tray", weld: true },
    { id: "flag", prefab: "block", parent: "token" },
    { id: "rider", prefab: "avatar", parent: "board" },
  ].map((record) => ({ ...record, locked: locked.includes(record.id) }));
  replica.apply({ type: "update", tick: 1, reset: true, entities });
  const sight = { replica, actor: { id: "p", name: "Ada", role: "player" as const } };
  const chosen = choose(sight, [replica.entities.get(id) as Entity]);
  expect(chosen.map((entity) => entity.id).join(" ")).toBe(expected);
});
