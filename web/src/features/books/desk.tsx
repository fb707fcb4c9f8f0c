import { computed, effect, signal, untracked } from "@preact/signals";
import type { VNode } from "preact";
import type { Page } from "../../table/side";
import type { Table } from "../../table/table";
import { headsetPages } from "./headset";
import { Reader } from "./reader";
import { Reading } from "./reading";
import type { Shelf } from "./shelf";

export interface Desk {
  view(): VNode | null;
  page(): Page;
}

/** Keeps the shelf's current book open, and closes it once the player may no longer see it. */
export function openDesk(table: Table, shelf: Shelf): Desk {
  const reading = signal<Reading | undefined>(undefined);
  const key = computed(() => shelf.current.value?.key);
  const stop = effect(() => {
    key.value;
    const title = shelf.current.peek();
    const opened = title && untracked(() => new Reading(table.id, title));
    reading.value = opened;
    return () => opened?.close();
  });
  table.closed.addEventListener("abort", stop);
  return {
    view: () =>
      reading.value ? (
        <Reader key={reading.value.title.key} table={table} shelf={shelf} reading={reading.value} />
      ) : null,
    page: headsetPages(shelf, reading),
  };
}
