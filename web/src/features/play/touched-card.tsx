import { signal } from "@preact/signals";
import { t } from "../../language";
import { CardPicture } from "../../table/card-picture";
import type { Table } from "../../table/table";
import { isReadable } from "./magnify";
import "./touched-card.css";

/** CSS pixels that a finger may wander before it drags. */
const slop = 10;

type Place = Pick<PointerEvent, "clientX" | "clientY">;

/** Another seat's cards take no presses, so that the table behind them does. */
function shownAt({ clientX: x, clientY: y }: Place): string | undefined {
  return [...document.querySelectorAll<HTMLElement>(".other-hand .shown")].findLast((card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  })?.dataset.card;
}

/** Shows a card large, clear of the finger, from a tap on it until the next touch. */
export function touchedCard(table: Table): void {
  const { pointer, replica, closed } = table;
  const touched = signal<(Place & { id: string }) | undefined>(undefined);
  let finger: PointerEvent | undefined;
  const show = (id: string | undefined, { clientX, clientY }: Place) => {
    touched.value = id === undefined ? undefined : { id, clientX, clientY };
  };
  const hide = () => {
    touched.value = undefined;
  };

  const options = { capture: true, signal: closed };
  const pressed = (event: PointerEvent) => {
    const target = event.target as Element;
    finger = event.pointerType === "touch" ? event : undefined;
    // The picture waits for its click, which would otherwise go to what lies under it.
    if (target.closest(".touched-card")) return;
    show(finger && target.closest<HTMLElement>(".hand-card")?.dataset.card, event);
  };
  const moved = ({ pointerId, clientX, clientY }: PointerEvent) => {
    if (
      pointerId === finger?.pointerId &&
      Math.hypot(clientX - finger.clientX, clientY - finger.clientY) > slop
    )
      hide();
  };
  addEventListener("pointerdown", pressed, options);
  addEventListener("pointermove", moved, options);
  addEventListener("keydown", hide, options);
  pointer.on("click", (aim) => finger && show(shownAt(aim) ?? aim.hit?.piece.entity.id, aim));
  pointer.on("doubleClick", hide);

  table.slots.add("overlay", () => {
    const at = touched.value;
    if (!at) return null;
    table.revision.value;
    const card = replica.entities.get(at.id);
    if (!card || !isReadable(table, card)) return null;
    return (
      <button
        type="button"
        class="touched-card"
        data-low={at.clientY < innerHeight / 2}
        data-right={!card.hand && at.clientX < innerWidth / 2}
        data-sideways={card.fields ? undefined : card.image?.sideways}
        aria-label={t("{name}, enlarged. Close", { name: table.nameOf(card) })}
        onClick={hide}
      >
        <CardPicture card={card} pixels={750} />
      </button>
    );
  });
}
