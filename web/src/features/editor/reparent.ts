import { signal } from "@preact/signals";
import { sendAsOne } from "../../actions/batches";
import type { Entity } from "../../net";
import { topmost } from "../../table/remove";
import type { Table } from "../../table/table";

/** Which transform a change of parent keeps (rule H1). */
export const keeping = signal<"world" | "local">("world");

/** Puts pieces under a parent, or with none at the top level, as one step. */
export function reparent(
  table: Table,
  entities: readonly Entity[],
  parent: Entity | undefined,
): Promise<unknown> {
  const worldPositionStays = keeping.peek() === "world";
  return sendAsOne(
    table,
    topmost(table.replica, entities)
      .filter((entity) => entity.parent !== parent?.id)
      .map(({ id }) => ({ type: "reparent", id, parent: parent?.id ?? null, worldPositionStays })),
  );
}
