import { builtIn } from "../language/host";
import type { Replica, Seat, SeatView } from "../net";
import { seatColor, seatName } from "../scene/seats";
import { Icon } from "../widgets/icon";
import "./seat-chip.css";

/** A seat's colour with its place among the game's `seats`, so that seats differ by more than colour. */
export function SeatChip({ seat, seats }: { seat: Seat | undefined; seats: readonly SeatView[] }) {
  return (
    <span class="seat-chip" style={{ backgroundColor: seatColor(seat) }} aria-hidden="true">
      {seat ? seats.findIndex((view) => view.seat === seat) + 1 : <Icon shape="eye" />}
    </span>
  );
}

/** What the game calls a seat, or else its colour. */
export function seatTitle({ seat, label }: Pick<SeatView, "seat" | "label">): string {
  return builtIn(label) || seatName(seat);
}

/** The name of a seat's player, or else what the seat is called. */
export function sitterName({ settings, players }: Replica, seat: Seat): string {
  const view = settings.seats.find((each) => each.seat === seat);
  return players.get(view?.player ?? "")?.name ?? seatTitle(view ?? { seat });
}
