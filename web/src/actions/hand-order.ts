import { type Entity, type Replica, rotate, type Seat } from "../net";

/** A seat's cards, from its player's left to their right. */
export function cardsOf(replica: Replica, seat: Seat | undefined): Entity[] {
  const view = replica.settings.seats.find((each) => each.seat === seat);
  if (!view) return [];
  const [x, , z] = rotate([0, 0, 0], view.rotation, [1, 0, 0]);
  const along = ({ local: { position } }: Entity) => position[0] * x + position[2] * z;
  return [...replica.entities.values()]
    .filter(({ hand }) => hand === seat)
    .sort((a, b) => along(a) - along(b));
}

/** The same ids, with one of them moved to a place among them. */
export function moved<Id>(ids: Id[], id: Id, to: number): Id[] {
  const others = ids.filter((other) => other !== id);
  others.splice(Math.max(0, to), 0, id);
  return others;
}
