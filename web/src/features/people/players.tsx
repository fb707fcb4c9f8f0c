import { t } from "../../language";
import type { Table } from "../../table/table";
import { openDialog } from "../../widgets/dialog";
import { Icon } from "../../widgets/icon";
import { Person } from "./person";
import { apartFromCrowd } from "./roster";
import { SeatsDialog } from "./seats-dialog";
import "./players.css";

/** Beyond these, spectators are only counted. */
const mostSpectators = 3;

function Players({ table, open }: { table: Table; open(): void }) {
  table.revision.value;
  const { named, crowd } = apartFromCrowd(table.replica.players.values());
  const shown = named.slice(0, named.filter(({ seat }) => seat).length + mostSpectators);
  const more = named.length - shown.length + crowd.length;
  const offer = table.me.value.seat ? t("Seats") : t("Take a seat");
  return (
    <div class="players panel">
      <ul aria-label={t("Players")}>
        {shown.map((player) => (
          <li key={player.id} data-seat={player.seat}>
            <Person table={table} player={player} brief />
          </li>
        ))}
        {more > 0 && (
          <li class="hint">
            +{more} <span class="roomy">{t("watching", undefined, "after a number of spectators")}</span>
          </li>
        )}
      </ul>
      <button type="button" class="button quiet" title={t("People and seats")} onClick={open}>
        <Icon shape="people" />
        <span class="roomy">{offer}</span>
      </button>
    </div>
  );
}

/** Lists who is here, and opens the seats. */
export function players(table: Table): void {
  const open = () => openDialog(<SeatsDialog table={table} />);
  table.actions.add({
    name: t("People and seats…"),
    group: t("Room"),
    icon: "people",
    menu: "room",
    screenOnly: true,
    order: 5,
    run: open,
  });
  table.slots.add("right", () => <Players table={table} open={open} />, 10);
}
