import { expect, it } from "vitest";
import { Replica } from "../net";
import type { Update } from "../net/messages";
import { Selection } from "./selection";

const card = (id: string) => ({ id, prefab: "card" });

it.each<[string, Partial<Update>, string[]]>([
  [
    "follows a piece to its new id",
    { entities: [{ ...card("c"), was: "a" }], removed: { entities: ["a"] } },
    ["c", "b"],
  ],
  ["drops a piece that is gone", { removed: { entities: ["a"] } }, ["b"]],
  ["drops a card that goes into a hand", { entities: [{ ...card("b"), hand: "red" }] }, ["a"]],
])("the selection %s", (_, update, want) => {
  const replica = new Replica();
  replica.apply({ type: "update", tick: 0, reset: true, entities: [card("a"), card("b")] });
  const selection = new Selection(replica);
  selection.set(["a", "b"]);
  replica.apply({ type: "update", tick: 1, ...update });
  expect(selection.entities.map(({ id }) => id)).toEqual(want);
});
