import type { Entity } from "../../net";
import { mayChange } from "../../predict/gate";
import { removePieces } from "../../table/remove";
import type { Table } from "../../table/table";
import { toast } from "../../widgets/toasts";

async function lock(table: Table, entity: Entity): Promise<void> {
  const on = !entity.locked;
  const results = await table.sendEach(table.selection.or(entity), ({ id }) => ({ type: "lock", id, on }));
  const done = results.filter(({ ok }) => ok).length;
  const what =
    results.length > 1 ? `${done} of ${results.length} pieces are` : `“${table.nameOf(entity)}” is`;
  if (done > 0) toast({ text: `${what} ${on ? "locked" : "unlocked"}.` });
}

function stepState(table: Table, { id, state = 0, stateCount = 1 }: Entity, by: number): Promise<unknown> {
  return table.send({ type: "state", id, state: (state + by + stateCount) % stateCount });
}

/** Changing state, locking, claiming and deleting. */
export function pieceActions(table: Table): void {
  const may = () => mayChange(table.sight);
  const mine = (entity: Entity) => entity.owner === table.client.playerId;
  table.actions.addForPiece(
    {
      name: "Next state",
      needs: "state",
      label: ({ state = 0, stateCount }) => `Next state (now ${state + 1} of ${stateCount})`,
      icon: "turnRight",
      keys: ["N"],
      order: 40,
      applies: (entity) => may() && entity.stateCount !== undefined,
      run: (entity) => stepState(table, entity, 1),
    },
    {
      name: "Previous state",
      needs: "state",
      icon: "turnLeft",
      keys: ["Shift+N"],
      order: 41,
      applies: (entity) => may() && (entity.stateCount ?? 0) > 2,
      run: (entity) => stepState(table, entity, -1),
    },
    {
      name: "Lock or unlock",
      needs: "lock",
      label: (entity) => (entity.locked ? "Unlock" : "Lock"),
      icon: "lock",
      keys: ["L"],
      order: 70,
      applies: may,
      run: (entity) => lock(table, entity),
    },
    {
      name: "Claim",
      needs: "own",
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
      needs: "delete",
      label(entity) {
        const { length } = table.selection.or(entity);
        return length > 1 ? `Delete ${length}` : "Delete";
      },
      icon: "trash",
      keys: ["Delete"],
      order: 100,
      danger: true,
      applies: may,
      run: (entity) => removePieces(table, table.selection.or(entity)),
    },
  );
}
