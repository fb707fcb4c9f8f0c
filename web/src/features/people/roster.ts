import { type Player, SEATS, type SeatView } from "../../net";

/** Seated players in the order of their seats, then spectators, of whom those who are here come first. */
export function inSeatOrder(players: Iterable<Player>): Player[] {
  const place = ({ seat, connected }: Player) =>
    seat === "black" ? -1 : seat ? SEATS.indexOf(seat) : SEATS.length + Number(!connected);
  return [...players].sort((a, b) => place(a) - place(b));
}

/** Those who are listed by name, in seat order, and those of the crowd who are here. */
export function apartFromCrowd(players: Iterable<Player>): { named: Player[]; crowd: Player[] } {
  const all = [...players];
  return {
    named: inSeatOrder(all.filter(({ crowd }) => !crowd)),
    crowd: all.filter(({ crowd, connected }) => crowd && connected),
  };
}

/** The seats worth listing: the game's own, and any that is in use. If none of those is free, all. */
export function usualSeats(seats: SeatView[]): SeatView[] {
  const usual = seats.filter(({ suggested, player, reserved }) => suggested || player || reserved);
  return usual.some(({ player, reserved }) => !player && !reserved) ? usual : seats;
}
