import { t } from "../../language";
import type { Turns } from "../../net";
import { isMaster, maySend } from "../../predict/permit";
import { seatColor } from "../../scene/seats";
import { sitterName } from "../../table/seat-chip";
import type { Item, Page } from "../../table/side";
import type { Table } from "../../table/table";
import { entryName, initiativeOf, mayDirect, scoreOf, seatsInPlay, whoseTurn } from "./turns";

/** The turn and the scores, for a headset. */
export function gamePage(table: Table, turns: Turns): Page {
  const seats = seatsInPlay(table, turns);
  const name = (seat: (typeof seats)[number]) => sitterName(table.replica, seat);
  const items: Item[] = [];
  if (mayDirect(table, turns)) {
    items.push(
      { label: t("End the turn"), on: true, run: () => table.send({ type: "endTurn" }) },
      { label: t("Reverse the order"), run: () => table.send({ type: "reverseTurns" }) },
    );
  }
  const order = initiativeOf(table);
  if (order.length > 0 && isMaster(table.me.value)) {
    const on = turns.entry === undefined;
    items.push({
      label: on ? t("Start the fight") : t("End the fight"),
      run: () => table.send({ type: "fight", on }),
    });
  }
  for (const seat of maySend(table.sight, "score") ? seats : []) {
    for (const by of [-1, 1]) {
      const label = `${name(seat)} ${by > 0 ? "+" : "−"}1`;
      items.push({ label, swatch: seatColor(seat), run: () => table.send({ type: "score", seat, by }) });
    }
  }
  return {
    title: turns.seat
      ? t("{turn} · round {round}", { turn: whoseTurn(table, turns), round: turns.round ?? 1 })
      : t("Scores"),
    text: [
      seats.map((seat) => `${name(seat)} ${scoreOf(table, seat)}`).join(" · "),
      ...(order.length > 0
        ? [t("Initiative: {names}", { names: order.map((entry) => entryName(table, entry)).join(", ") })]
        : []),
    ],
    items,
  };
}
