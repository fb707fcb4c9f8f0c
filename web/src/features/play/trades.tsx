import { cardsOf } from "../../actions/hand-order";
import { t } from "../../language";
import { type Entity, SEATS, type Seat } from "../../net";
import { mayChange } from "../../predict/gate";
import { sitterName } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { ask } from "../../widgets/dialog";

const group = t("Your hand");

/** The other seats that have a player, clockwise from this player's left. */
export function otherSeats({ replica, client }: Table): Seat[] {
  const own = client.me?.seat;
  if (!own) return [];
  const at = own === "black" ? SEATS.length : SEATS.indexOf(own);
  return [...SEATS.slice(at + 1), ...SEATS.slice(0, at)].filter((seat) =>
    replica.settings.seats.some((view) => view.seat === seat && view.player),
  );
}

/** Giving a card, taking one at random, and passing all hands on. */
export function trades(table: Table): void {
  const { replica } = table;
  const held = (seat: Seat | undefined) => (seat ? cardsOf(replica, seat).length : 0);
  const holders = () => otherSeats(table).filter(held);
  const mine = (card: Entity | undefined) => card?.hand !== undefined && card.hand === table.me.peek().seat;
  table.actions.add(
    {
      name: t("Give it to…"),
      group,
      menu: "hand",
      icon: "invite",
      needs: "give",
      applies: ({ entity }) => mine(entity) && otherSeats(table).length > 0,
      async run({ entity }) {
        const choices = otherSeats(table).map((seat) => ({ label: sitterName(replica, seat), value: seat }));
        const seat = await ask(
          t("Give the card to whom?"),
          t("Only the two of you learn which it is."),
          choices,
        );
        if (seat && entity) await table.send({ type: "give", ids: [entity.id], seat });
      },
    },
    {
      name: t("Take a card at random…"),
      group,
      menu: "table",
      icon: "download",
      needs: "steal",
      order: 60,
      applies: () => mayChange(table.sight) && holders().length > 0,
      async run() {
        const choices = holders().map((seat) => ({
          label: t("{name}, of {count|# card|# cards}", {
            name: sitterName(replica, seat),
            count: held(seat),
          }),
          value: seat,
        }));
        const seat = await ask(
          t("Take a card from whom?"),
          t("The host picks it at random. This cannot be undone."),
          choices,
        );
        if (seat) await table.send({ type: "steal", seat });
      },
    },
    {
      name: t("Pass all hands…"),
      group,
      menu: "table",
      icon: "turnRight",
      needs: "passHands",
      order: 61,
      applies: () =>
        mayChange(table.sight) &&
        otherSeats(table).length > 0 &&
        holders().length + held(table.me.peek().seat) > 0,
      async run() {
        const [left, right] = [0, -1]
          .map((at) => otherSeats(table).at(at))
          .map((seat) => (seat ? sitterName(replica, seat) : ""));
        const direction = await ask(
          t("Pass all hands?"),
          t("Every player's hand goes to their neighbour. This cannot be undone."),
          [
            { label: t("Left: yours to {name}", { name: left }), value: "left" as const },
            { label: t("Right: yours to {name}", { name: right }), value: "right" as const },
          ],
        );
        if (direction) await table.send({ type: "passHands", direction });
      },
    },
  );
  table.actions.hints.push({ group, name: t("Give a card"), keys: [t("Drag it to a player")] });
}
