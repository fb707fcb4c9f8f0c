import type { Action } from "../../actions/actions";
import { t } from "../../language";
import { maySend } from "../../predict/permit";
import { whenNeeded } from "../../table/on-demand";
import type { Table } from "../../table/table";

const icon = { outline: "M3 18c3-9 5-11 6-9s-2 9 1 9 4-6 6-6 1 5 5 4" };

/** Sketches on the table and on pieces. They are drawn, and the pens are fetched, only once they are wanted. */
export function drawing(table: Table): void {
  const { replica, actions } = table;
  const show = () =>
    table.load(
      t("The drawings"),
      () => import("./sketches"),
      ({ sketchesOf }) => sketchesOf(table),
    );
  whenNeeded(table, () => replica.records("sketches").size > 0, show);
  replica.on("roomEvent", async (event) => {
    if (event.name !== "trace" || event.player === table.client.playerId) return;
    const module = await import("./sketches").catch(() => undefined);
    if (!table.closed.aborted) module?.sketchesOf(table).follow(event);
  });

  const draw: Action = {
    name: t("Draw", undefined, "with a pen"),
    group: t("Pointing"),
    icon,
    needs: "sketch",
    applies: () => maySend(table.sight, "sketch"),
    run: () =>
      table.load(
        t("The pens"),
        () => import("./pens"),
        ({ takePens }) => takePens(table),
      ),
  };
  actions.add({ ...draw, keys: ["B"], menu: "room", order: 4 });
  actions.add({
    ...draw,
    name: t("Draw here"),
    label: () => t("Draw", undefined, "with a pen"),
    menu: "table",
    screenOnly: true,
    order: 92,
  });
}
