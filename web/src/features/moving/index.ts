import type { Table } from "../../table/table";
import { dragging } from "./dragging";
import { highlights } from "./highlights";
import { landingMarks } from "./landing-marks";

/** Dragging and turning pieces, with the outlines and marks that go with it. */
export function moving(table: Table): void {
  dragging(table);
  highlights(table);
  landingMarks(table);
}
