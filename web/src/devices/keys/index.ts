import type { Table } from "../../table/table";
import { keyboard } from "./keyboard";
import { pieceFocus } from "./piece-focus";

/** Runs actions by their keys, and drives the pointer without a mouse. */
export function keys(table: Table): void {
  keyboard(table);
  pieceFocus(table);
}
