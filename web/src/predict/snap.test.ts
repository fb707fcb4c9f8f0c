import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { identity, type Joint, type Player, type Prefab, Replica, type Settings, type Vec3 } from "../net";
import type { EntityRecord } from "../net/messages";
import { predictSnap } from "./snap";

/** A replica, and the X and Z of the snap point on which the Go rules put each piece that is dropped. */
interface Vector {
  name: string;
  actor: Player;
  settings: Settings;
  entities: EntityRecord[];
  joints?: Joint[];
  shapes: Record<string, Vec3>;
  drops: [id: string, position: Vec3, snapped: [number, number] | null][];
}

const read = (path: string) => JSON.parse(readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8"));
const vectors: Vector[] = read("intents/testdata/snaps.json");
const prefabs: Prefab[] = read("room/catalog/prefabs.json");

it.each(vectors)("snaps as the host does: $name", ({ actor, settings, entities, joints, shapes, drops }) => {
  const replica = new Replica();
  replica.apply({ type: "update", tick: 0, reset: true, settings, entities, joints });
  const solids = [...replica.entities.values()].map((entity) => ({
    entity,
    prefab: prefabs.find(({ name }) => name === entity.prefab),
    world: replica.world(entity.id) ?? expect.unreachable(),
    size: shapes[entity.id],
  }));
  // The order in which a page has its pieces is not the host's.
  for (const ordered of [solids, solids.toReversed()]) {
    const foreseen = drops.map(([id, position]) => {
      const piece = solids.find(({ entity }) => entity.id === id) ?? expect.unreachable(id);
      const point = predictSnap({ replica, actor }, ordered, piece, { ...identity(), position });
      return [position, point && [point[0], point[2]]];
    });
    expect(foreseen).toEqual(
      drops.map(([, position, to]) => [position, to?.map((x) => expect.closeTo(x, 4))]),
    );
  }
});
