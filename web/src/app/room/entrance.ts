// Decides how someone goes into a room, from what its door has said.
import { t } from "../../language";
import type { ClientOptions, Seat, SeatView } from "../../net";
import type { RoomInfo } from "../../rooms/api";
import type { Identity } from "../../rooms/kept";

export type Entrance = Pick<ClientOptions, "name" | "seat" | "spectate" | "token" | "knock" | "takeOver">;

export type Place = Seat | "watch";

/** How someone who has not left on purpose gets their place back, if they still have one. */
export function wayBack(room: RoomInfo | undefined, { name, token }: Identity): Entrance | undefined {
  if (!room || room.removed) return undefined;
  if (room.player || (room.keptSeat && !room.watched)) return { name, token };
  const letIn = !room.settings.closed || room.keptSeat || room.owner;
  return room.watched && letIn ? { name, spectate: true } : undefined;
}

/** Tells someone why they have no way back. */
export function whyNoWayBack(room: RoomInfo | undefined, { name }: Identity): string {
  if (!room)
    return t("You no longer have a place at this table. An owner may have removed you, or freed your seat.");
  if (room.ownSeats?.some((sitter) => sitter.name === name))
    return t("Your seat has moved to another device.");
  return room.removed
    ? t("An owner removed you from this room while you were away.")
    : t("While you were away, your seat was freed or went to someone else.");
}

export function isOpen(room: RoomInfo, { seat, player, reserved }: SeatView): boolean {
  if (room.tied) return seat === room.keptSeat && !room.watched;
  return seat === room.keptSeat || (!player && !reserved && (seat !== "black" || room.owner === true));
}

/** The seats that the game lists, or all if it lists none. */
export function gameSeats({ settings: { seats } }: RoomInfo): SeatView[] {
  return seats.some(({ suggested }) => suggested) ? seats.filter(({ suggested }) => suggested) : seats;
}

/** Their own seat, or else one of the game's that is nobody's and has no secrets. Without one, or at a replay, they watch. */
export function defaultPlace(room: RoomInfo): Place {
  const open = (view: SeatView) => isOpen(room, view);
  const unclaimed = ({ seat }: SeatView) =>
    !room.dealt?.includes(seat) && !room.absent?.some((sitter) => sitter.seat === seat);
  const own = room.settings.seats.find((view) => view.seat === room.keptSeat && open(view));
  if (!own && room.settings.replayed) return "watch";
  return (own ?? gameSeats(room).filter(open).find(unclaimed))?.seat ?? "watch";
}

/** Whether a name has anything in it that can be seen. */
export function isVisible(name: string): boolean {
  return /[\p{L}\p{N}\p{P}\p{S}]/u.test(name.replace(/[\p{Default_Ignorable_Code_Point}\u2800]/gu, ""));
}
