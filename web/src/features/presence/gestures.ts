import { t } from "../../language";
import type { Table } from "../../table/table";

const names = { wave: t("Wave"), thumbsUp: t("Thumbs up") };

/** What an avatar can do to be noticed. */
export function gestures(table: Table): void {
  for (const [trigger, name] of Object.entries(names)) {
    table.actions.add({
      name,
      group: t("Room"),
      icon: "people",
      menu: "table",
      order: 80,
      applies: () => table.client.me?.avatar !== undefined,
      run() {
        const id = table.client.me?.avatar;
        if (id) void table.send({ type: "animate", id, triggers: [trigger] });
      },
    });
  }
}
