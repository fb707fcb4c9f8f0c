import type { Table } from "../../table/table";
import { banners } from "./banners";
import { connection } from "./connection";

/** The banners that tell the room's state, and the connection's. */
export function status(table: Table): void {
  banners(table);
  connection(table);
}
