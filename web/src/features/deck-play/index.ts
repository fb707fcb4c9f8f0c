import type { Table } from "../../table/table";
import { deckActions } from "./deck-actions";
import { discarding } from "./discarding";

/** What deck-builders and duels do all the time: discards, the top of a deck, and the end of a turn. */
export function deckPlay(table: Table): void {
  discarding(table);
  deckActions(table);
}
