import { type ReadonlySignal, signal } from "@preact/signals";
import { MathUtils, Vector3 } from "three";
import { cardsOf } from "../../actions/hand-order";
import { t } from "../../language";
import type { Entity, SeatView } from "../../net";
import { tableSize } from "../../scene/furniture";
import { seatColor } from "../../scene/seats";
import { CardPicture } from "../../table/card-picture";
import { sitterName } from "../../table/seat-chip";
import { railWidth } from "../../table/space";
import type { Table } from "../../table/table";
import "./other-hands.css";

/** More backs than this tell nothing that the count does not. */
const mostBacks = 7;
/** CSS pixels that a hand's middle keeps from the window's sides, top and bottom. */
const margins = { side: 48, top: 34, bottom: 96 };

/** Where on the page the table's rim is in front of a seat, or the nearest place to that in the window. */
function placeOf({ stage, replica }: Table, { position: [x, , z] }: SeatView): string | undefined {
  const [width, depth] = tableSize(replica.settings);
  const rail = railWidth();
  // On a low screen a unit is few pixels, and the cards would reach the pieces at the rim.
  const beyond = rail ? 1.2 : 0.6;
  const rim = new Vector3(width / 2 + beyond, 0, depth / 2 + beyond);
  const at = stage.toPage(new Vector3(x, 0, z).clamp(rim.clone().negate(), rim));
  if (Math.abs(at.z) > 1) return undefined;
  const { side, top, bottom } = rail ? { side: rail + 28, top: 22, bottom: 22 } : margins;
  return `${MathUtils.clamp(at.x, side, stage.size.x - side)}px ${MathUtils.clamp(at.y, top, stage.size.y - bottom)}px`;
}

function OtherHand({
  table,
  seat,
  cards,
  at,
}: {
  table: Table;
  seat: SeatView;
  cards: Entity[];
  at: string;
}) {
  // A teammate's faces are sent while teams share their hands.
  const shown = cards.filter((card) => card.shown || card.face || card.label || card.text || card.image);
  const name = sitterName(table.replica, seat.seat);
  const [x, y] = at.split(" ");
  const [count, names] = [cards.length, shown.map((card) => table.nameOf(card)).join(", ")];
  return (
    <div
      class="other-hand"
      data-seat={seat.seat}
      role="img"
      aria-label={
        shown.length > 0
          ? t("{name} holds {count|# card|# cards}, and shows {names}", { name, count, names })
          : t("{name} holds {count|# card|# cards}", { name, count })
      }
      style={{ "--x": x, "--y": y }}
    >
      {[...cards.filter((card) => !shown.includes(card)).slice(0, mostBacks), ...shown].map((card) => (
        <div key={card.id} class={shown.includes(card) ? "shown" : undefined} data-card={card.id}>
          <CardPicture card={card} pixels={shown.includes(card) ? 140 : 70} />
        </div>
      ))}
      <b style={{ background: seatColor(seat.seat) }}>{cards.length || name}</b>
    </div>
  );
}

/**
 * Shows the other seats' hands at the table's rim. From above, cards that stand in a hand would be
 * edge on or out of the picture, and so would one that is shown. While a card is `offered`, an empty
 * hand shows too, as a place to drop it.
 */
export function otherHands(table: Table, offered: ReadonlySignal<boolean>): void {
  const views = signal(0);
  const hands = table.watch(() =>
    table.replica.settings.seats
      .map((seat) => ({ seat, cards: cardsOf(table.replica, seat.seat).filter(({ heldBy }) => !heldBy) }))
      .filter(
        ({ seat, cards }) =>
          seat.seat !== table.handSeat.value && (cards.length > 0 || (offered.value && seat.player)),
      ),
  );
  table.camera.on("moved", () => hands.peek().length > 0 && views.value++);
  table.slots.add("bottom", () => {
    views.value;
    return (
      <>
        {hands.value.map(({ seat, cards }) => {
          const at = placeOf(table, seat);
          return at && <OtherHand key={seat.seat} table={table} seat={seat} cards={cards} at={at} />;
        })}
      </>
    );
  });
}
