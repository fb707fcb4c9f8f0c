import { t } from "../../language";
import type { Intent } from "../../net";
import type { Table } from "../../table/table";
import { confirmDanger } from "../../widgets/dialog";

/** Those who have left, of whom only owners are told, each with a way to keep them out. */
export function Departed({ table, send }: { table: Table; send(intent: Intent): unknown }) {
  table.revision.value;
  const departed = [...table.replica.records("departed").values()].reverse();
  if (departed.length === 0) return null;
  const remove = async (player: string, name: string) => {
    const effect = t("This closes the room, and they can no longer come back to their seat.");
    if (await confirmDanger(t("Remove {name}?", { name }), effect, t("Remove")))
      send({ type: "kick", player });
  };
  return (
    <details class="departed">
      <summary>{t("Have left ({count})", { count: departed.length })}</summary>
      <ul class="roster" aria-label={t("Have left")}>
        {departed.map(({ id, name }) => (
          <li key={id} class="row">
            <span class="clip grow">{name}</span>
            <button
              type="button"
              class="button quiet"
              aria-label={t("Remove {name}", { name })}
              onClick={() => remove(id, name)}
            >
              {t("Remove")}
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
