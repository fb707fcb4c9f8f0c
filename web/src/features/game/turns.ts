import { effect, type ReadonlySignal } from "@preact/signals";
import { t } from "../../language";
import { type Initiative, SEATS, type Seat, type Turns } from "../../net";
import { isMaster } from "../../predict/permit";
import { sitterName } from "../../table/seat-chip";
import type { Table } from "../../table/table";

const off: Turns = { on: false };

/** Says whose turn it is, or nothing. */
export function whoseTurn(table: Table, { seat, entry }: Turns): string {
  const { replica, me } = table;
  const playing = replica.records("initiative").get(entry?.id ?? "");
  if (!seat) return "";
  if (playing?.piece) return t("{name}'s turn", { name: entryName(table, playing) });
  return seat === me.value.seat ? t("Your turn") : t("{name}'s turn", { name: sitterName(replica, seat) });
}

/** The room's turns, which it also keeps in the title of the browser's tab. */
export function watchTurns(table: Table): ReadonlySignal<Turns> {
  const turns = table.watch(() => table.replica.single("turns") ?? off);
  const headline = table.watch(() => whoseTurn(table, turns.value));
  const stop = effect(() => {
    table.headline.value = headline.value;
  });
  table.closed.addEventListener("abort", stop);
  return turns;
}

export function isSeated({ replica }: Table, seat: Seat | undefined): boolean {
  return replica.settings.seats.some((view) => view.seat === seat && view.player);
}

/** Whether this player may end the turn, pass it or reverse it. */
export function mayDirect(table: Table, { on, seat }: Turns): boolean {
  const me = table.me.value;
  return on && (isMaster(me) || (me.seat !== undefined && (me.seat === seat || !isSeated(table, seat))));
}

/** The seats that are in play, in the order of turns: those with a player, with the turn or with points. */
export function seatsInPlay(table: Table, { order = [], reversed, seat: current }: Turns): Seat[] {
  const circle = order.length > 0 ? order : SEATS;
  const all = new Set([...(reversed ? [...circle].reverse() : circle), ...SEATS]);
  const scored = (seat: Seat) =>
    table.replica.settings.seats.some((view) => view.seat === seat && view.score);
  return [...all].filter((seat) => isSeated(table, seat) || seat === current || scored(seat));
}

export function scoreOf({ replica }: Table, seat: Seat): number {
  return replica.settings.seats.find((view) => view.seat === seat)?.score ?? 0;
}

/** The entries that this player sees, in the order in which they get the turn. */
export function initiativeOf({ replica }: Table): Initiative[] {
  return [...replica.records("initiative").values()].sort(
    (a, b) => b.value - a.value || (a.id < b.id ? -1 : 1),
  );
}

export function entryName(table: Table, { piece = "", seat }: Initiative): string {
  const figure = table.replica.entities.get(piece);
  return figure ? table.nameOf(figure) : sitterName(table.replica, seat);
}
