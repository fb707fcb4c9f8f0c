import { signal } from "@preact/signals";
import { t } from "../../language";
import { keepRoom, keptRoom, type SavedView } from "../../rooms/kept";
import type { Table } from "../../table/table";
import { toast } from "../../widgets/toasts";

export const MOST_VIEWS = 6;

const isView = (view: SavedView | undefined) =>
  typeof view?.name === "string" &&
  Array.isArray(view.pose) &&
  view.pose.length === 5 &&
  view.pose.every(Number.isFinite);

/** The views that this browser keeps for the room. */
export class SavedViews {
  readonly all = signal<readonly SavedView[]>([]);
  private last: SavedView | undefined;

  constructor(private readonly table: Table) {
    const kept = keptRoom(table.id)?.views;
    if (Array.isArray(kept)) this.all.value = kept.filter(isView).slice(0, MOST_VIEWS);
  }

  keep(views: SavedView[]): void {
    this.all.value = views;
    keepRoom(this.table.id, { views });
  }

  go(view: SavedView): void {
    this.last = view;
    this.table.camera.goTo(view.pose);
  }

  next(): void {
    const all = this.all.peek();
    const at = this.last ? all.indexOf(this.last) : -1;
    if (all.length > 0) this.go(all[(at + 1) % all.length]);
    else toast({ text: t("You have saved no view of this table. Shift+C saves one.") });
  }

  /** Returns the new view's name, or nothing if there are too many. */
  add(): string | undefined {
    const all = this.all.peek();
    if (all.length >= MOST_VIEWS) return undefined;
    let n = 1;
    while (all.some(({ name }) => name === t("View {number}", { number: n }))) n++;
    this.last = { name: t("View {number}", { number: n }), pose: this.table.camera.pose };
    this.keep([...all, this.last]);
    return this.last.name;
  }
}
