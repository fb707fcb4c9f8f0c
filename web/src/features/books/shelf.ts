import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { locale, t } from "../../language";
import type { Book, Entity } from "../../net";
import type { Table } from "../../table/table";

export const TAB = t("Books");

/** Something to read. Copies of a book have one key. */
export interface Title {
  key: string;
  name: string;
  book: Book;
}

/** The books that this player can see, and which of them is open. */
export class Shelf {
  readonly titles: ReadonlySignal<readonly Title[]>;
  readonly current: ReadonlySignal<Title | undefined>;
  private readonly chosen = signal<string | undefined>(undefined);
  /** The id of a piece that is no book, while its picture is being looked at. */
  private readonly pictured = signal<string | undefined>(undefined);

  constructor(private readonly table: Table) {
    let last: Title[] = [];
    this.titles = table.watch(() => {
      const byKey = new Map<string, Title>();
      const pictured = this.pictured.value;
      for (const entity of table.replica.entities.values()) {
        const title = (entity.book || entity.id === pictured) && this.titleOf(entity);
        if (title && !byKey.has(title.key)) byKey.set(title.key, title);
      }
      const titles = [...byKey.values()].sort((a, b) =>
        a.name.localeCompare(b.name, locale, { numeric: true }),
      );
      const same = ({ key, name }: Title, n: number) => key === last[n].key && name === last[n].name;
      if (titles.length !== last.length || !titles.every(same)) last = titles;
      return last;
    });
    this.current = computed(
      () => this.titles.value.find(({ key }) => key === this.chosen.value) ?? this.titles.value[0],
    );

    let shown = false;
    const stop = effect(() => {
      const was = shown;
      shown = table.side.shown.value?.name === TAB;
      if (!was || shown) return;
      // Or the panel would open by itself when the next book comes.
      if (this.titles.peek().length === 0 && !table.side.shown.peek()) table.side.close();
      this.pictured.value = undefined;
    });
    table.closed.addEventListener("abort", stop);
  }

  choose(key: string): void {
    this.chosen.value = key;
  }

  /** Opens the panel at a piece's book, or else at its picture. */
  read(entity: Entity): void {
    this.pictured.value = entity.book ? undefined : entity.id;
    this.chosen.value = this.titleOf(entity)?.key;
    this.table.side.open(TAB);
  }

  private titleOf(entity: Entity): Title | undefined {
    const book = entity.book ?? (entity.image && { images: [entity.image.asset] });
    const key = book?.pdf ?? book?.images?.map((asset) => asset.slice(-8)).join("");
    return book && key ? { key, name: this.table.nameOf(entity), book } : undefined;
  }
}
