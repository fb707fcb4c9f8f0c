import type { ColumnRole, SheetPreview } from "../../net";

const SHARED_ROLES: ColumnRole[] = ["text", "value", "notes"];

/**
 * Changes what one sheet's columns mean. A column that loses its role to another gets it back when that one
 * moves on, since the arrow keys take a column through every role on the way to the one that is wanted.
 */
export class Casting {
  /** The role that each column has lost, by heading, in the order of losing. */
  private readonly lost = new Map<string, ColumnRole>();

  assign<Sheet extends Pick<SheetPreview, "columns" | "roles">>(
    sheet: Sheet,
    heading: string,
    role: ColumnRole,
  ): Sheet {
    const roles = new Map(Object.entries(sheet.roles ?? {})).set(heading, role);
    const vacated = sheet.columns.find((column) => column.heading === heading)?.role;
    this.lost.delete(heading);
    const heir = [...this.lost].findLast(([, each]) => each === vacated);
    if (heir && vacated !== role) {
      roles.set(...heir);
      this.lost.delete(heir[0]);
    }
    for (const column of sheet.columns) {
      if (column.heading === heading || column.role !== role || SHARED_ROLES.includes(role)) continue;
      roles.set(column.heading, "value");
      this.lost.set(column.heading, role);
    }
    const columns = sheet.columns.map((column) => ({
      ...column,
      role: roles.get(column.heading) ?? column.role,
    }));
    return { ...sheet, columns, roles: Object.fromEntries(roles) };
  }
}
