import type { Entity } from "../net";
import { ancestors, mayChange } from "../predict/gate";
import type { Table } from "../table";
import { ask, confirmDanger } from "../ui/dialog";
import { toast } from "../ui/toasts";

async function lock(table: Table, entity: Entity): Promise<void> {
  const on = !entity.locked;
  const results = await table.sendEach(table.selection.or(entity), ({ id }) => ({ type: "lock", id, on }));
  const done = results.filter(({ ok }) => ok).length;
  const what =
    results.length > 1 ? `${done} of ${results.length} pieces are` : `“${table.nameOf(entity)}” is`;
  if (done > 0) toast({ text: `${what} ${on ? "locked" : "unlocked"}.` });
}

async function remove(table: Table, entity: Entity): Promise<void> {
  const several = table.selection.or(entity);
  if (several.length > 1) {
    if (
      await confirmDanger(`Delete ${several.length} pieces?`, "What is attached to them goes too.", "Delete")
    ) {
      const roots = several.filter(
        (each) => !ancestors(table.replica, each).some(({ id }) => table.selection.has(id)),
      );
      await table.sendEach(roots, ({ id }) => ({ type: "delete", id, children: "delete" }));
    }
    return;
  }
  const parts = [...table.replica.children(entity.id)].length;
  const children =
    parts === 0
      ? "keep"
      : await ask<"keep" | "delete">(
          `Delete “${table.nameOf(entity)}”?`,
          parts === 1 ? "One piece is attached to it." : `${parts} pieces are attached to it.`,
          [
            { label: "Delete all", value: "delete", tone: "danger" },
            { label: "Delete only this", value: "keep", tone: "primary" },
          ],
        );
  if (children) await table.send({ type: "delete", id: entity.id, children });
}

/** Locking, claiming and deleting. */
export function pieceActions(table: Table): void {
  const may = () => mayChange(table.sight);
  const mine = (entity: Entity) => entity.owner === table.client.playerId;
  table.actions.addForPiece(
    {
      name: "Lock or unlock",
      label: (entity) => (entity.locked ? "Unlock" : "Lock"),
      icon: "lock",
      keys: ["L"],
      order: 70,
      applies: may,
      run: (entity) => lock(table, entity),
    },
    {
      name: "Claim",
      icon: "flag",
      order: 72,
      applies: (entity) => may() && !(mine(entity) && entity.ownerLock),
      run: async (entity) => {
        const result = await table.send({ type: "own", id: entity.id, withLock: true });
        if (result.ok) toast({ text: `“${table.nameOf(entity)}” is yours. Nobody else can move it.` });
      },
    },
    {
      name: "Give up the claim",
      label: (entity) => (mine(entity) ? "Give up my claim" : "Lift the claim"),
      icon: "flag",
      order: 73,
      applies: (entity) =>
        may() && entity.owner !== undefined && (mine(entity) || table.sight.actor.role === "owner"),
      run: ({ id }) => table.send({ type: "disown", id }),
    },
    {
      name: "Delete",
      icon: "trash",
      keys: ["Delete"],
      order: 100,
      danger: true,
      applies: may,
      run: (entity) => remove(table, entity),
    },
  );
}
