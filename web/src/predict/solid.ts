import type { Entity, Prefab, Transform } from "../net";

/** An entity as it is drawn. `size` is before any scale. */
export interface Solid {
  entity: Entity;
  prefab: Pick<Prefab, "kind" | "upright" | "sides" | "tile" | "rides" | "single"> | undefined;
  world: Transform;
  size: readonly number[];
}
