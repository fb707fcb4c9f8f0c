import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { type PlacedView, Replica, type SeatView } from "../net";
import { cardsOf } from "./hand-order";

/** A seat's cards, and the order in which the Go rules have them. */
const vectors: { seat: SeatView; entities: PlacedView[]; hand: string[] }[] = JSON.parse(
  readFileSync(new URL("../../../intents/testdata/hands.json", import.meta.url), "utf8"),
);

it.each(vectors)("has the host's order for the $seat.seat hand", ({ seat, entities, hand }) => {
  const replica = new Replica();
  replica.apply({
    type: "update",
    tick: 0,
    reset: true,
    settings: { name: "", table: {}, seats: [seat] },
    entities,
  });
  expect(cardsOf(replica, seat.seat).map(({ id }) => id)).toEqual(hand);
});
