import type { Table } from "../../table/table";
import { avatars } from "./avatars";
import { gestures } from "./gestures";
import { pointers } from "./pointers";
import { shareHead } from "./share-head";
import { sharePointer } from "./share-pointer";

/** Draws the other players and their pointers, and shows them this one's. */
export function presence(table: Table): void {
  avatars(table);
  pointers(table);
  sharePointer(table);
  shareHead(table);
  gestures(table);
}
