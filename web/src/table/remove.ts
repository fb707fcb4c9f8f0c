import { sendAsOne } from "../actions/batches";
import { t } from "../language";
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
      one
        ? t("Delete “{name}”?", { name: table.nameOf(pieces[0]) })
        : t("Delete {count} pieces?", { count: pieces.length }),
      one
        ? t("{count|One piece is|# pieces are} attached to it. What you keep stays where it is.", {
            count: parts.length,
          })
        : t("{count|One piece is|# pieces are} attached to them. What you keep stays where it is.", {
            count: parts.length,
          }),
      [
        { label: t("Delete all"), value: "delete", tone: "danger" },
        { label: one ? t("Delete only this") : t("Delete only these"), value: "keep", tone: "primary" },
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
