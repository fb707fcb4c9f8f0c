import { SEATS, type Seat } from "../../net";

/** CSS pixels over the hand from which a card has left it. A slip of a finger is far less. */
const lift = 48;
/** CSS pixels around the hand within which a card that has left it is back. */
const margin = 24;

/** CSS pixels around another seat's cards within which a card is taken to be meant for them. */
const aroundOthers = 20;

type Place = Pick<PointerEvent, "clientX" | "clientY">;

/** The seat whose cards, or whose name in the list of players, is at a place. */
export function seatAt({ clientX: x, clientY: y }: Place): Seat | undefined {
  const found = [...document.querySelectorAll<HTMLElement>(".hud [data-seat]")].find((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return (
      Math.max(left - x, x - right, top - y, y - bottom) < (element.matches(".other-hand") ? aroundOthers : 2)
    );
  });
  return SEATS.find((seat) => seat === found?.dataset.seat);
}

/** Whether a place is on a panel, or at a seat. A card that is let go there is not meant for the table. */
export function isOffTable(place: Place): boolean {
  const element = document.elementFromPoint(place.clientX, place.clientY);
  return seatAt(place) !== undefined || Boolean(element?.closest(".hud :is(.panel, .button)"));
}

/**
 * Whether a dragged card is out of the hand, to be played. It leaves only by going well above the
 * hand, and may then go anywhere but back to it. `top` is the higher of the hand's top and the press.
 */
export function isOutOfHand(
  { left, right, top }: Pick<DOMRect, "left" | "right" | "top">,
  { clientX: x, clientY: y }: Pick<PointerEvent, "clientX" | "clientY">,
  wasOut: boolean,
): boolean {
  return wasOut ? y < top - margin || x < left - margin || x > right + margin : y < top - lift;
}
