// The only part of what scripts show that every visit loads.
import { t } from "../../language";
import type { Table } from "../../table/table";
import { broadcasts } from "./broadcasts";

/** Shows the messages of a room's scripts, and their controls once there are any. */
export function scripts(table: Table): void {
  const { replica } = table;
  broadcasts(table);
  const stop = replica.on("recordsChanged", load);
  function load(): void {
    if (replica.records("widgets").size === 0) return;
    stop();
    void table.load(
      t("This game's controls"),
      () => import("./start"),
      ({ showControls }) => showControls(table),
    );
  }
  load();
}
