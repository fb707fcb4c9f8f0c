import { sendAsOne } from "../../actions/batches";
import { t } from "../../language";
import type { Entity } from "../../net";
import { looseParts } from "../../table/lock";
import type { Table } from "../../table/table";
import { CheckField } from "./fields";

/** Locks pieces with their parts, and then lets the parts go again by themselves. */
export function LockFields({ table, pieces }: { table: Table; pieces: Entity[] }) {
  table.revision.value;
  const parts = pieces.flatMap((piece) => looseParts(table.sight, piece));
  const allLocked = (those: Entity[]) => those.every(({ locked }) => locked);
  const lock = (those: Entity[], on: boolean) =>
    sendAsOne(
      table,
      [...new Set(those)].map(({ id }) => ({ type: "lock", id, on })),
    );
  return (
    <>
      <CheckField
        label={t("Lock")}
        hint={t("Players cannot move {count|it|them}", { count: pieces.length })}
        value={allLocked(pieces)}
        commit={(on) => lock([...parts, ...pieces], on)}
      />
      {allLocked(pieces) && parts.length > 0 && (
        <CheckField
          label={t("Lock parts")}
          hint={t("Nor what is attached")}
          value={allLocked(parts)}
          commit={(on) => lock(parts, on)}
        />
      )}
    </>
  );
}
