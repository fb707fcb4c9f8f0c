import type { Table } from "../../table/table";
import { chat } from "./chat";
import { knocks } from "./knocks";
import { players } from "./players";
import { roomSettings } from "./room-settings";

/** Seats, chat and an owner's controls. */
export function people(table: Table): void {
  players(table);
  chat(table);
  knocks(table);
  roomSettings(table);
}
