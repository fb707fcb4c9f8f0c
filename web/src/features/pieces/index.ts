import type { Entity } from "../../net";
import { mayChange } from "../../predict/gate";
import { plural } from "../../table/describe";
import { looseParts, toLock, toUnlock } from "../../table/lock";
import { removePieces } from "../../table/remove";
import type { Table } from "../../table/table";
import { toast } from "../../widgets/toasts";

async function lock(table: Table, entity: Entity, withParts: boolean): Promise<void> {
  const on = !entity.locked;
  const chosen = table.selection.or(entity);
  const pieces = withParts ? (on ? toLock : toUnlock)(table.sight, chosen) : chosen;
  const results = await table.sendEach(pieces, ({ id }) => ({ type: "lock", id, on }));
  const done = results.filter(({ ok }) => ok).length;
  const state = on ? "locked" : "unlocked";
  if (done === 0) return;
  if (chosen.length > 1 || done < pieces.length)
    toast({ text: `${done} of ${pieces.length} pieces are ${state}.` });
  else {
    const parts = done > 1 ? `, with ${plural(done - 1, "part")}` : "";
    toast({ text: `“${table.nameOf(on ? entity : pieces[0])}” is ${state}${parts}.` });
  }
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
      takesSelection: true,
      order: 70,
      applies: may,
      run: (entity) => lock(table, entity, true),
    },
    {
      name: "Lock, but not its parts",
      under: "More",
      needs: "lock",
      icon: "lock",
      keys: ["Shift+L"],
      takesSelection: true,
      order: 71,
      applies: (entity) => may() && !entity.locked && looseParts(table.sight, entity).length > 0,
      run: (entity) => lock(table, entity, false),
    },
    {
      name: "Claim",
      under: "More",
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
      takesSelection: true,
      order: 100,
      danger: true,
      applies: may,
      run: (entity) => removePieces(table, table.selection.or(entity)),
    },
  );
}
