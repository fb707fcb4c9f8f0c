/** CSS pixels of each card that a finger needs. */
const fingertip = 24;
/** More would hide the game. */
const mostRows = 3;

/** How a hand is laid out. It reads like a page: the first row is the back one. */
export interface Rows {
  rows: number;
  across: number;
}

/** The fewest rows that leave a finger room on each card. `room` and `card` are widths in CSS pixels. */
export function rowsFor(cards: number, room: number, card: number): Rows {
  const fitting = Math.max(1, Math.floor((room - card) / fingertip) + 1);
  const rows = Math.max(1, Math.min(mostRows, Math.ceil(cards / fitting)));
  return { rows, across: Math.ceil(cards / rows) };
}

/** The place in the hand at a point of the fan, given as shares of its width and height. */
export function placeAt({ rows, across }: Rows, x: number, y: number): number {
  const within = (value: number, count: number) => Math.max(0, Math.min(count - 1, Math.floor(value)));
  // The front row shows about twice as much of its cards.
  return within(y * (rows + 1), rows) * across + within(x * across, across);
}
