import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { builtIn } from "../language/host";
import type { SceneEntity, Vec3 } from "../net";
import { isHiddenFrom } from "../predict/screens";
import { tableSize } from "../scene/furniture";
import { type Piece, type Prefab, sizeOf } from "../scene/looks";
import { supportUnder } from "../scene/support";
import type { Table } from "./table";

/** One form of a prefab that a player can add. */
export interface Offer {
  label: string;
  prefab: Prefab;
  /** The fields of its spawn intent. */
  entity: SceneEntity;
  /** The fields that the host would show of it. */
  appearance: Piece;
}

export function offersOf(catalog: ReadonlyMap<string, Prefab>): Offer[] {
  return [...catalog.values()]
    .filter(({ category }) => category)
    .flatMap((prefab) =>
      (prefab.variants ?? [{ label: prefab.label, entity: {} }]).map(({ label, entity: fields }) => {
        const entity = { ...fields, prefab: prefab.name } as SceneEntity;
        return {
          label: builtIn(label),
          prefab: { ...prefab, category: builtIn(prefab.category) },
          entity,
          appearance: { ...entity, count: entity.count ?? entity.contents?.length },
        };
      }),
    );
}

const up = new Vector3(0, 1, 0);

/** The place near `around` where a box of these edges fits lowest, with a little room at its sides, and in sight. */
export function freePlace(
  table: Table,
  around: Vector3,
  facing: Quaternion,
  edges: Vector3,
  reach: number,
): Vector3 {
  const pieces = [...table.pieces.all.values()].filter(({ entity }) => !entity.hand);
  const [width, depth] = tableSize(table.replica.settings);
  const roomy = edges.clone().addScalar(0.2);
  const half = Math.max(edges.x, edges.z) / 2;
  const inside = (x: number, length: number) =>
    MathUtils.clamp(x, Math.min(0, half - length / 2), Math.max(0, length / 2 - half));
  const box = new Matrix4();
  let best = { place: around, cost: Number.POSITIVE_INFINITY };
  for (let n = 0; n < 200; n++) {
    // A sunflower's spiral covers a disc evenly, nearest first.
    const away = reach * Math.sqrt(n / 200);
    if (away > best.cost) break;
    const place = new Vector3(
      inside(around.x + away * Math.cos(n * 2.4), width),
      0,
      inside(around.z + away * Math.sin(n * 2.4), depth),
    );
    if (isHiddenFrom(table.replica, table.me.peek().seat, [place.x, around.y + 0.01, place.z])) continue;
    place.y = supportUnder(box.compose(place, facing, roomy), pieces);
    const cost = away + 20 * Math.max(0, place.y - around.y - 0.01) + (place.y > around.y + 0.01 ? 2 : 0);
    if (cost < best.cost) best = { place, cost };
  }
  return best.place;
}

/** Adds a piece, facing the player, on a free place near `at` or near the middle of the view. */
export async function spawn(table: Table, { entity, prefab, appearance }: Offer, at?: Vec3): Promise<void> {
  const quarter = Math.PI / 2;
  const facing = new Quaternion().setFromAxisAngle(up, Math.round(table.camera.yaw / quarter) * quarter);
  const edges = new Vector3(...sizeOf(appearance, prefab));
  const around = at
    ? new Vector3(...at)
    : new Vector3(1, 0, 1).applyQuaternion(facing).add(table.camera.centre);
  const place = freePlace(table, around, facing, edges, 8);
  place.y += edges.y / 2 + 0.05;
  await table.send({
    ...entity,
    type: "spawn",
    position: place.toArray(),
    rotation: facing.toArray(),
    land: true,
  });
}
