/** CSS pixels over the hand from which a card has left it. A slip of a finger is far less. */
const lift = 48;
/** CSS pixels around the hand within which a card that has left it is back. */
const margin = 24;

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
