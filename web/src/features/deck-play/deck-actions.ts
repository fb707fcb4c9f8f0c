import { t } from "../../language";
import type { Entity } from "../../net";
import { discardsOf, drawable, playable, stocked } from "../../table/kinds";
import type { Table } from "../../table/table";
import { choosePiece } from "./choose";
import { isOwnDeck } from "./mine";

/** A deck's top cards, its discards and its options, and pouring it into a bag. */
export function deckActions(table: Table): void {
  const group = t("Cards, bags and chips");
  const { entities } = table.replica;
  const ask = (dialog: "askTopCards" | "askOptions") => (deck: Entity) =>
    table.load(
      t("The deck's dialog"),
      () => import("./dialogs"),
      (dialogs) => dialogs[dialog](table, deck),
    );
  /** The deck itself, also when its discards are pointed at. */
  const deckOf = (pile: Entity) => (pile.pile ? entities.get(pile.home ?? "") : pile);
  const takesFrom = (source: Entity) => (bag: Entity) =>
    bag.id !== source.id && !bag.infinite && playable(table, "bag")(bag);

  table.actions.addForPiece(
    {
      name: t("Shuffle the discards in"),
      group,
      icon: { outline: "M4 20h16M4 16h16M7 12a5 5 0 119.5-2M14 8l2.5 3 3-2.5" },
      order: 13.5,
      needs: "refill",
      applies(entity) {
        const deck = deckOf(entity);
        return deck !== undefined && isOwnDeck(table, deck) && Boolean(discardsOf(table, deck)?.count);
      },
      run(entity) {
        const { id, locked } = deckOf(entity) ?? entity;
        return table.send(
          locked
            ? { type: "refill", id }
            : {
                type: "batch",
                intents: [
                  { type: "refill", id },
                  { type: "shuffle", id },
                ],
              },
        );
      },
    },
    {
      name: t("Top cards…"),
      label: (deck) => (table.catalog.get(deck.prefab)?.tile ? t("Top tiles…") : t("Top cards…")),
      group,
      icon: { outline: "M4 9h10v12H4zM8 6h9v12M12 3h8v12" },
      keys: ["I"],
      order: 16.5,
      applies: (deck) => playable(table, "deck")(deck) && drawable(table, deck) > 0,
      run: ask("askTopCards"),
    },
    {
      name: t("Pour into a bag"),
      under: "Deck",
      group,
      icon: { outline: "M8 10c-6 7-3 11 4 11s10-4 4-11zM12 2v5M9.5 4.5L12 7l2.5-2.5" },
      order: 20,
      needs: "pour",
      applies: (source) =>
        stocked(table, 1, "deck", "bag")(source) &&
        !source.infinite &&
        [...entities.values()].some(takesFrom(source)),
      run: (source) =>
        choosePiece(table, t("Choose the bag to pour it into"), takesFrom(source), (bag) =>
          table.send({ type: "pour", id: source.id, into: bag.id }),
        ),
    },
    {
      name: t("Deck options…"),
      under: "Deck",
      group,
      icon: { outline: "M4 8h16M4 16h16M9 5v6M15 13v6" },
      order: 21,
      needs: "setDeck",
      applies: (deck) => isOwnDeck(table, deck),
      run: ask("askOptions"),
    },
  );
}
