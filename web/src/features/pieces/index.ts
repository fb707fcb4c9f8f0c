import { t } from "../../language";
import type { Entity } from "../../net";
import { mayChange } from "../../predict/gate";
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

  if (done === 0) return;
  const several = chosen.length > 1 || done < pieces.length;
  const name = table.nameOf(on ? entity : pieces[0]);
  toast({ text: several ? lockedSome(on, done, pieces.length) : lockedOne(on, name, done - 1) });
}

function lockedSome(on: boolean, done: number, count: number): string {
  return on
    ? t("{done} of {count} pieces are locked.", { done, count })
    : t("{done} of {count} pieces are unlocked.", { done, count });
}

function lockedOne(on: boolean, name: string, parts: number): string {
  if (parts === 0) return on ? t("“{name}” is locked.", { name }) : t("“{name}” is unlocked.", { name });
  return on
    ? t("“{name}” is locked, with {parts|# part|# parts}.", { name, parts })
    : t("“{name}” is unlocked, with {parts|# part|# parts}.", { name, parts });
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
      name: t("Next state"),
      needs: "state",
      label: ({ state = 0, stateCount = 1 }) =>
        t("Next state (now {state} of {count})", { state: state + 1, count: stateCount }),
      icon: "turnRight",
      keys: ["N"],
      order: 40,
      applies: (entity) => may() && entity.stateCount !== undefined,
      run: (entity) => stepState(table, entity, 1),
    },
    {
      name: t("Previous state"),
      needs: "state",
      icon: "turnLeft",
      keys: ["Shift+N"],
      order: 41,
      applies: (entity) => may() && (entity.stateCount ?? 0) > 2,
      run: (entity) => stepState(table, entity, -1),
    },
    {
      name: t("Lock or unlock"),
      needs: "lock",
      label: (entity) => (entity.locked ? t("Unlock") : t("Lock")),
      icon: "lock",
      keys: ["L"],
      takesSelection: true,
      order: 70,
      applies: may,
      run: (entity) => lock(table, entity, true),
    },
    {
      name: t("Lock, but not its parts"),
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
      name: t("Claim"),
      under: "More",
      needs: "own",
      icon: "flag",
      order: 72,
      applies: (entity) => may() && !(mine(entity) && entity.ownerLock),
      run: async (entity) => {
        const result = await table.send({ type: "own", id: entity.id, withLock: true });
        if (result.ok)
          toast({ text: t("“{name}” is yours. Nobody else can move it.", { name: table.nameOf(entity) }) });
      },
    },
    {
      name: t("Give up the claim"),
      label: (entity) => (mine(entity) ? t("Give up my claim") : t("Lift the claim")),
      icon: "flag",
      order: 73,
      applies: (entity) =>
        may() && entity.owner !== undefined && (mine(entity) || table.sight.actor.role === "owner"),
      run: ({ id }) => table.send({ type: "disown", id }),
    },
    {
      name: t("Delete"),
      needs: "delete",
      label(entity) {
        const { length } = table.selection.or(entity);
        return length > 1 ? t("Delete {count}", { count: length }) : t("Delete");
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
