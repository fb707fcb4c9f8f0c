// Which cards and decks are this player's.
import type { Entity } from "../../net";
import { isPlainCard, playable } from "../../table/kinds";
import type { Table } from "../../table/table";

const all = ({ replica }: Table) => [...replica.entities.values()];

export const isOwnDeck = (table: Table, deck: Entity) => playable(table, "deck")(deck) && !deck.pile;

function isMine(table: Table, { playedBy }: Entity): boolean {
  return playedBy !== undefined && playedBy === table.client.me?.seat;
}

/** The deck that this player plays with. Of several it is one that deals a hand. */
export function myDeck(table: Table): Entity | undefined {
  const decks = all(table).filter((deck) => isMine(table, deck) && isOwnDeck(table, deck));
  return decks.find(({ handSize }) => handSize) ?? decks[0];
}

/** The cards on the table that this player has played or tapped, and can move. */
export function myPlayed(table: Table): Entity[] {
  return all(table).filter(
    (card) => isMine(table, card) && isPlainCard(table, card) && !card.locked && !card.heldBy,
  );
}

/** The deck whose discards a card goes to: its own if a player has that, or else this player's, or else its own. */
export function deckFor(table: Table, card: Entity): Entity | undefined {
  const named = table.replica.entities.get(card.home ?? "");
  const home = named && isOwnDeck(table, named) ? named : undefined;
  return home?.playedBy ? home : (myDeck(table) ?? home);
}
