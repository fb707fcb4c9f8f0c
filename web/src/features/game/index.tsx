import { t } from "../../language";
import { withSentences } from "../../language/load";
import type { Table } from "../../table/table";
import { useLoaded } from "../../widgets/use-loaded";
import { gamePage } from "./headset-page";
import { TurnBanner } from "./turn-banner";
import { markTurn } from "./turn-mark";
import { mayDirect, watchTurns } from "./turns";

/** Turns, scores and teams. */
export function game(table: Table): void {
  const turns = watchTurns(table);
  function View() {
    const { value, error } = useLoaded(() => withSentences(() => import("./game-tab")));
    if (error) return <p class="problem">{t("This could not be loaded. Reload the page to try again.")}</p>;
    return value ? <value.GameTab table={table} turns={turns.value} /> : null;
  }
  table.side.add({
    name: t("Game"),
    icon: "flag",
    order: 10,
    View,
    inHeadset: () => gamePage(table, turns.value),
  });
  table.slots.add("banner", () => <TurnBanner table={table} turns={turns.value} />, 60);
  markTurn(table, turns);
  table.replica.on("updated", () => {
    const figure = table.replica.records("initiative").get(turns.peek().entry?.id ?? "")?.piece;
    if (figure !== table.outlines.of("turn")[0])
      table.outlines.set("turn", new Map(figure ? [[figure, "#f2cf87"]] : []));
  });
  table.actions.add(
    {
      name: t("End the turn"),
      group: t("Room"),
      keys: ["N"],
      menu: "headset",
      order: 0,
      applies: () => turns.peek().seat === table.me.peek().seat && mayDirect(table, turns.peek()),
      run: () => table.send({ type: "endTurn" }),
    },
    {
      name: t("Turns, scores and teams"),
      group: t("Room"),
      icon: "flag",
      menu: "room",
      screenOnly: true,
      order: 5,
      run: () => table.side.open(t("Game")),
    },
  );
}
