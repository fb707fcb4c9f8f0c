import type { Action } from "../../actions/actions";
import { cardsOf } from "../../actions/hand-order";
import { t } from "../../language";
import type { Entity, Intent } from "../../net";
import { mayChange } from "../../predict/gate";
import { isPlainCard } from "../../table/kinds";
import type { Table } from "../../table/table";
import { choosePiece } from "./choose";
import { deckFor, isOwnDeck, myDeck, myPlayed } from "./mine";
import "./deck-play.css";

const group = t("Cards, bags and chips");
const icon = { outline: "M4 16h16M4 20h16M12 3v9M8 8.5l4 4 4-4" };
const idsOf = (cards: Entity[]) => cards.map(({ id }) => id);

/** One discard for each deck that some cards go to. */
function discards(table: Table, cards: Entity[], fallback?: Entity): Intent[] {
  const byDeck = new Map<string, string[]>();
  for (const card of cards) {
    const deck = deckFor(table, card) ?? fallback;
    if (deck) byDeck.set(deck.id, [...(byDeck.get(deck.id) ?? []), card.id]);
  }
  return [...byDeck].map(([deck, ids]) => ({ type: "discard", ids, deck }));
}

function discard(table: Table, cards: Entity[]): void {
  const send = (fallback?: Entity) =>
    table.send({ type: "batch", intents: discards(table, cards, fallback) });
  if (cards.every((card) => deckFor(table, card))) void send();
  else choosePiece(table, t("Choose the deck to discard to"), (deck) => isOwnDeck(table, deck), send);
}

/** Discarding, and the button for what a player does once in each turn. */
export function discarding(table: Table): void {
  const inHand = () => cardsOf(table.replica, table.client.me?.seat);
  const spent = () => [...myPlayed(table), ...inHand().filter((card) => isPlainCard(table, card))];
  const tapped = () => myPlayed(table).filter((card) => card.tapped);
  const discardable = (card: Entity) => mayChange(table.sight) && isPlainCard(table, card);
  const anyDeck = () => [...table.replica.entities.values()].some((deck) => isOwnDeck(table, deck));
  const gains = (card: Entity) =>
    card.home !== undefined && !card.hand && card.home !== deckFor(table, card)?.id;

  const newHand: Action = {
    name: t("Discard all, and draw a new hand"),
    label() {
      const count = myDeck(table)?.handSize ?? 0;
      return spent().length > 0 ? t("Discard and draw {count}", { count }) : t("Draw {count}", { count });
    },
    group,
    icon,
    keys: ["B"],
    menu: "headset",
    needs: "draw",
    applies: () => Boolean(myDeck(table)?.handSize),
    run() {
      const deck = myDeck(table);
      if (deck)
        void table.send({
          type: "batch",
          intents: [...discards(table, spent()), { type: "draw", id: deck.id, count: deck.handSize }],
        });
    },
  };
  const untapAll: Action = {
    name: t("Untap all of mine"),
    label: () => t("Untap all"),
    group,
    icon: "turnLeft",
    keys: ["Shift+K"],
    menu: "table",
    order: 5,
    needs: "tap",
    applies: () => mayChange(table.sight) && tapped().length > 0,
    run: () => table.send({ type: "tap", ids: idsOf(tapped()), on: false }),
  };
  table.actions.addForPiece({
    name: t("Discard"),
    label: (card) => (gains(card) ? t("Gain") : t("Discard")),
    group,
    icon,
    keys: ["J"],
    order: 6,
    needs: "discard",
    applies: (card) => discardable(card) && !table.pointer.busy && anyDeck(),
    run: (card) => discard(table, table.selection.or(card).filter(discardable)),
  });
  const ofHand: Omit<Action, "name" | "run"> = {
    group: t("Your hand"),
    menu: "hand",
    icon,
    needs: "discard",
    applies: ({ entity }) =>
      entity !== undefined && inHand().includes(entity) && discardable(entity) && anyDeck(),
  };
  table.actions.add(
    newHand,
    untapAll,
    {
      ...ofHand,
      name: t("Discard it"),
      keys: ["J"],
      run: ({ entity }) => entity && discard(table, [entity]),
    },
    {
      ...ofHand,
      name: t("Discard my hand and what I played"),
      order: 60,
      run: () => discard(table, spent()),
    },
  );

  table.slots.add("hand", () => {
    table.revision.value;
    const action = [newHand, untapAll].find((each) => each.applies?.({}));
    return action ? (
      <button
        type="button"
        class="button turn-chore"
        title={`${action.name} (${action.keys})`}
        // A double click would throw away the hand that its first click drew, which cannot be undone.
        onClick={({ detail }) => detail < 2 && action.run({})}
      >
        {action.label?.({})}
      </button>
    ) : null;
  });
}
