import type { Table } from "../../table/table";
import { avatars } from "./avatars";
import { pointers } from "./pointers";
import { gesturing, shareHead } from "./share-head";
import { sharePointer } from "./share-pointer";

/** Draws the other players and their pointers, and shows them this one's. */
export function presence(table: Table): void {
  avatars(table);
  pointers(table);
  sharePointer(table);
  shareHead(table);
  gesturing(table);
}
