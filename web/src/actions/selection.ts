import { type ReadonlySignal, signal } from "@preact/signals";
import type { Entity, Replica } from "../net";

/** The pieces that this player has selected. It follows a piece whose id changes, and drops one that is gone. */
export class Selection {
  private readonly chosen = signal<ReadonlySet<string>>(new Set());
  /** In the order in which they were selected. */
  readonly ids: ReadonlySignal<ReadonlySet<string>> = this.chosen;

  constructor(private readonly replica: Replica) {
    replica.on("entityCreated", ({ id }, was) => {
      if (was !== undefined && this.has(was))
        this.set([...this.chosen.peek()].map((other) => (other === was ? id : other)));
    });
    replica.on("entityDeleted", ({ id }) => this.has(id) && this.toggle(id));
    replica.on("entityChanged", ({ id, hand }) => hand && this.has(id) && this.toggle(id));
  }

  get entities(): Entity[] {
    return [...this.chosen.value].flatMap((id) => this.replica.entities.get(id) ?? []);
  }

  has(id: string): boolean {
    return this.chosen.peek().has(id);
  }

  set(ids: Iterable<string>): void {
    const next = [...new Set(ids)];
    const now = [...this.chosen.peek()];
    if (next.length !== now.length || next.some((id, i) => id !== now[i])) this.chosen.value = new Set(next);
  }

  toggle(id: string): void {
    const next = new Set(this.chosen.peek());
    if (next.has(id)) next.delete(id);
    else next.add(id);
    this.chosen.value = next;
  }

  clear(): void {
    this.set([]);
  }

  /** What an action on `entity` is done to: the selection if it is part of it or there is none, or else it alone. */
  or(entity: Entity | undefined): Entity[] {
    return entity && !this.has(entity.id) ? [entity] : this.entities;
  }
}
