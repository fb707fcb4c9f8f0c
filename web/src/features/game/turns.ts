import { effect, type ReadonlySignal } from "@preact/signals";
import { SEATS, type Seat, type Turns } from "../../net";
import { sitterName } from "../../table/seat-chip";
import type { Table } from "../../table/table";

const off: Turns = { on: false };

/** Says whose turn it is, or nothing. */
export function whoseTurn({ replica, me }: Table, { seat }: Turns): string {
  if (!seat) return "";
  return seat === me.value.seat ? "Your turn" : `${sitterName(replica, seat)}'s turn`;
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
  return (
    on && (me.role === "owner" || (me.seat !== undefined && (me.seat === seat || !isSeated(table, seat))))
  );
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
