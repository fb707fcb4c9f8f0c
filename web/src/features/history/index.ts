// The only part of the history that every visit loads.

import { t } from "../../language";
import { textOf } from "../../table/log-text";
import type { Table } from "../../table/table";
import { toast } from "../../widgets/toasts";
import { historyIcon } from "./icon";
import type { Start } from "./start";

/** Looking back through the game, rewinding it and replaying it. */
export function history(table: Table): void {
  const open = (start: Start) =>
    table.load(
      t("The history"),
      () => import("./start"),
      ({ lookBack }) => lookBack(table, start),
    );
  table.lookBack = (line) => void open({ line });
  table.actions.add({
    name: t("Look back…"),
    group: t("Room"),
    icon: historyIcon,
    keys: ["Shift+H"],
    menu: "room",
    order: 6,
    screenOnly: true,
    run: () => open({}),
  });
  table.replica.on("log", (line) => {
    const { key, player } = line;
    if (key === "rewound") toast({ text: textOf(line) });
    if (key === "opened-history" && player !== table.client.playerId)
      toast({
        text: textOf(line),
        offers: [{ label: t("Watch the game"), run: () => open({ play: true }) }],
      });
  });
  if (table.replica.settings.replayed && !table.client.me?.seat) void open({ play: true });
}
