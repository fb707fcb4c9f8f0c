import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { type Player, Replica, type Transform, type Zone } from "../net";
import type { EntityRecord } from "../net/messages";
import { predictGrab } from "./grab";
import { predictReparent } from "./reparent";

/** A replica, and how the Go rules answer its player. An empty string stands for none. */
interface Vector {
  actor: string;
  players: Player[];
  editMode: boolean;
  zones: Zone[];
  entities: EntityRecord[];
  world: Record<string, Transform>;
  grabs: [id: string, escalate: boolean, target: string, reason: string][];
  reparents: [id: string, parent: string, reason: string][];
}

const vectors: Vector[] = JSON.parse(
  readFileSync(new URL("../../../intents/testdata/vectors.json", import.meta.url), "utf8"),
);

describe.each(vectors.map((vector, n) => ({ n, ...vector })))("table $n", (vector) => {
  const { players, editMode, zones, entities } = vector;
  const replica = new Replica();
  replica.apply({
    type: "update",
    tick: 0,
    reset: true,
    settings: { name: "", table: {}, seats: [], editMode },
    players,
    zones,
    entities,
  });
  const sight = { replica, actor: replica.players.get(vector.actor) ?? expect.unreachable() };
  const entity = (id: string) => replica.entities.get(id) ?? expect.unreachable(id);

  it("has the host's world transforms", () => {
    for (const [id, { position, rotation, scale }] of Object.entries(vector.world)) {
      const near = (values: number[]) => values.map((value) => expect.closeTo(value, 3));
      expect(replica.world(id), id).toEqual({
        position: near(position),
        rotation: near(rotation),
        scale: near(scale),
      });
    }
  });

  it("foresees each grab's target or refusal", () => {
    const foreseen = vector.grabs.map(([id, escalate]) => {
      const { target, refusal } = predictGrab(sight, entity(id), escalate);
      return [id, escalate, refusal ? "" : target.id, refusal ?? ""];
    });
    expect(foreseen).toEqual(vector.grabs);
  });

  it("foresees each reparent's refusal", () => {
    const foreseen = vector.reparents.map(([id, parent]) => [
      id,
      parent,
      predictReparent(sight, entity(id), parent ? entity(parent) : undefined) ?? "",
    ]);
    expect(foreseen).toEqual(vector.reparents);
  });
});
