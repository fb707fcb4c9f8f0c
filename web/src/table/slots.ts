import { signal } from "@preact/signals";
import type { ComponentType } from "preact";

/**
 * The places around the table: `bar` is the row at the top right, `tools` the row at the bottom
 * left, `left` and `right` the columns at the sides, `banner` and `bottom` the middle of the top
 * and of the bottom, `hand` a button's place beside the hand, `under` the space between those rows, behind all other panels, and `overlay` the
 * whole window.
 */
export type Slot = "bar" | "tools" | "left" | "right" | "banner" | "bottom" | "hand" | "under" | "overlay";

let nextKey = 0;

/** The panels that features have put around the table. */
export class Slots<Props> {
  private readonly entries = signal<{ key: number; slot: Slot; View: ComponentType<Props>; order: number }[]>(
    [],
  );

  /** Shows a panel until the returned function is called. Lower orders come first. */
  add(slot: Slot, View: ComponentType<Props>, order = 50): () => void {
    const entry = { key: nextKey++, slot, View, order };
    this.entries.value = [...this.entries.peek(), entry].sort((a, b) => a.order - b.order);
    return () => {
      this.entries.value = this.entries.peek().filter((other) => other !== entry);
    };
  }

  in(slot: Slot): { key: number; View: ComponentType<Props> }[] {
    return this.entries.value.filter((entry) => entry.slot === slot);
  }
}
