import { t } from "../../language";
import type { Initiative, Turns } from "../../net";
import { isMaster, maySend } from "../../predict/permit";
import { SeatChip } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { IconButton } from "../../widgets/icon";
import { askNumber } from "../../widgets/questions";
import { entryName, initiativeOf } from "./turns";

async function askValue(table: Table, name: string, entry: Partial<Initiative>): Promise<void> {
  const value = await askNumber(name, t("Set"), { label: t("Initiative"), value: entry.value ?? 10 });
  if (value !== undefined) await table.send({ type: "initiative", id: entry.piece, seat: entry.seat, value });
}

/** The order of initiative, once a figure or a seat has a place in it or the room has a game master. */
export function InitiativeOrder({ table, turns }: { table: Table; turns: Turns }) {
  table.revision.value;
  const { replica, me } = table;
  const entries = initiativeOf(table);
  if (entries.length === 0 && !replica.settings.seats.some(({ seat }) => seat === "black")) return null;
  const edits = maySend(table.sight, "initiative");
  const listed = entries.some(({ piece, seat }) => !piece && seat === me.value.seat);
  const fighting = turns.entry !== undefined;
  return (
    <>
      <div class="row game-head">
        <h3 class="grow">{t("Initiative")}</h3>
        {edits && me.value.seat && !listed && (
          <IconButton
            shape="plus"
            label={t("Add your seat")}
            onClick={() => askValue(table, me.value.name, {})}
          />
        )}
      </div>
      <ul class="game-seats" aria-label={t("Initiative")}>
        {entries.map((entry) => {
          const { id, piece, seat, value } = entry;
          const name = entryName(table, entry);
          return (
            <li key={id} class="row" aria-current={turns.entry?.id === id}>
              <SeatChip seat={seat} seats={replica.settings.seats} />
              <span class="grow">
                <strong class="clip">{name}</strong>
                {replica.entities.get(piece ?? "")?.inFog && (
                  <small class="clip">{t("Waits in the fog")}</small>
                )}
              </span>
              <button
                type="button"
                class="points"
                disabled={!edits}
                aria-label={t("Initiative of {name}: {value}", { name, value })}
                onClick={() => askValue(table, name, entry)}
              >
                {value}
              </button>
              {edits && (
                <IconButton
                  shape="close"
                  label={t("Take {name} out", { name })}
                  onClick={() => table.send({ type: "initiative", id: piece, seat, value: null })}
                />
              )}
            </li>
          );
        })}
      </ul>
      {entries.length === 0 && <p class="hint">{t("Give a figure its initiative from its menu.")}</p>}
      {entries.length > 0 && isMaster(me.value) && (
        <button type="button" class="button" onClick={() => table.send({ type: "fight", on: !fighting })}>
          {fighting ? t("End the fight") : t("Start the fight")}
        </button>
      )}
    </>
  );
}
