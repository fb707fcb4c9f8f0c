import { sendAsOne } from "../actions/batches";
import type { Entity, Replica } from "../net";
import { ancestors, descendants, isAvatar } from "../predict/gate";
import { ask } from "../widgets/dialog";
import type { Table } from "./table";

/** Whether an intent can name it: neither scenery nor a player's avatar. */
export const isPiece = (entity: Entity) => !entity.scenery && !isAvatar(entity);

/** Those of the entities that are under none of the others. */
export function topmost(replica: Replica, entities: readonly Entity[]): Entity[] {
  const ids = new Set(entities.map(({ id }) => id));
  return entities.filter((entity) => !ancestors(replica, entity).some(({ id }) => ids.has(id)));
}

/** Deletes pieces as one step. It asks whether their children go too, and by default keeps them (rule H5). */
export async function removePieces(table: Table, entities: readonly Entity[]): Promise<void> {
  const pieces = entities.filter(isPiece);
  const ids = new Set(pieces.map(({ id }) => id));
  const parts = topmost(table.replica, pieces)
    .flatMap((top) => descendants(table.replica, top))
    .filter((part) => isPiece(part) && !ids.has(part.id));
  let doomed = pieces;
  if (parts.length > 0) {
    const one = pieces.length === 1;
    const children = await ask<"keep" | "delete">(
      one ? `Delete “${table.nameOf(pieces[0])}”?` : `Delete ${pieces.length} pieces?`,
      `${parts.length === 1 ? "One piece is" : `${parts.length} pieces are`} attached to ${one ? "it" : "them"}. What you keep stays where it is.`,
      [
        { label: "Delete all", value: "delete", tone: "danger" },
        { label: one ? "Delete only this" : "Delete only these", value: "keep", tone: "primary" },
      ],
    );
    if (!children) return;
    if (children === "delete") doomed = [...pieces, ...parts];
  }
  const remaining = doomed.filter(({ id }) => table.replica.entities.has(id));
  await sendAsOne(
    table,
    remaining.map(({ id }) => ({ type: "delete", id })),
  );
}
