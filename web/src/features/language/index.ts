import { t } from "../../language";
import type { Table } from "../../table/table";
import { globe, openLanguages } from "../../widgets/language-picker";

/** The choice of language, in the room's menu. */
export function language(table: Table): void {
  table.actions.add({
    name: t("Language…"),
    group: t("Room"),
    icon: globe,
    menu: "room",
    screenOnly: true,
    order: 67,
    run: () => openLanguages(),
  });
}
