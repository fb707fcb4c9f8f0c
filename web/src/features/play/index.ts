import type { Table } from "../../table/table";
import { captions } from "./caption";
import { chips } from "./chips";
import { decks } from "./decks";
import { privateHand } from "./hand-panel";
import { magnifying } from "./magnify";
import { tossing } from "./tossing";
import { touchedCard } from "./touched-card";
import { trades } from "./trades";
import { writing } from "./writing";

/** What each kind of piece can do, and the player's hand. */
export function play(table: Table): void {
  decks(table);
  chips(table);
  tossing(table);
  writing(table);
  privateHand(table);
  trades(table);
  magnifying(table);
  touchedCard(table);
  captions(table);
}
