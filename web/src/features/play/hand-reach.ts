/** CSS pixels over the hand from which a card has left it. A slip of a finger is far less. */
const lift = 48;
/** CSS pixels around the hand within which a card that has left it is back. */
const margin = 24;

/** CSS pixels around another seat's cards within which a card is taken to be meant for them. */
const aroundOthers = 20;

/** Whether a place is on a panel, or at another seat's cards. A card that is let go there is not meant for the table. */
export function isOffTable({ clientX: x, clientY: y }: Pick<PointerEvent, "clientX" | "clientY">): boolean {
  const atOthers = [...document.querySelectorAll(".other-hand")].some((cards) => {
    const { left, right, top, bottom } = cards.getBoundingClientRect();
    return Math.max(left - x, x - right, top - y, y - bottom) < aroundOthers;
  });
  return atOthers || Boolean(document.elementFromPoint(x, y)?.closest(".hud :is(.panel, .button)"));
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
