import type { Player, Seat, SeatView } from "../../net";

/** A seat, or `null` to watch, by a player's id. */
export type Seating = Map<string, Seat | null>;

/** The players whose seats the game does not list. A game that lists none takes any. */
export function misplaced(players: Iterable<Player>, seats: readonly SeatView[]): Player[] {
  const listed = seats.filter(({ suggested }) => suggested).map(({ seat }) => seat);
  return listed.length === 0 ? [] : [...players].filter(({ seat }) => seat && !listed.includes(seat));
}

/** Gives them the game's empty seats that are not `secret`, those who are here first. The rest watch. */
export function proposeSeating(
  players: Player[],
  seats: readonly SeatView[],
  secret: (seat: SeatView) => boolean,
): Seating {
  const free = seats.filter((seat) => seat.suggested && !seat.player && !secret(seat));
  const inTurn = [
    ...players.filter(({ connected }) => connected),
    ...players.filter(({ connected }) => !connected),
  ];
  return new Map(inTurn.map(({ id }, n) => [id, free.at(n)?.seat ?? null]));
}
