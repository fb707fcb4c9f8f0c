// The table, its features and three.js. The start page and the join form come without them.
import { Table } from "../../table/table";
import { features } from "../features";

/** Makes a table, and plugs every feature and device into it. */
export function setTable(...visit: ConstructorParameters<typeof Table>): Table {
  const table = new Table(...visit);
  for (const feature of features) feature(table);
  return table;
}
