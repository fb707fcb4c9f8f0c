import { signal } from "@preact/signals";

type Way = "undo" | "redo";

interface Hand {
  /** The cards from left to right, as the host has them. */
  ids(): string[];
  /** Whether the host took the order. */
  arrange(ids: string[]): Promise<boolean>;
  /** Resolves once the host has answered all that was sent. */
  answered(): Promise<unknown>;
}

/**
 * The orders that this player's hand has had since their last step. The host keeps no step for a
 * reordering, which is private, so undo and redo ask here first.
 */
export class Reorders {
  private readonly orders = signal<Record<Way, string[][]>>({ undo: [], redo: [] });
  private turn: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(private readonly hand: Hand) {}

  arrange(ids: string[]): Promise<void> {
    return this.inTurn(async () => {
      const before = this.hand.ids();
      if ((await this.hand.arrange(ids)) && this.differs(before))
        this.orders.value = { undo: [...this.orders.peek().undo, before], redo: [] };
    });
  }

  has(way: Way): boolean {
    return this.orders.value[way].some((order) => this.differs(order));
  }

  /** Takes back the last reordering, or calls `otherwise` if there is none. */
  async takeBack(way: Way, otherwise: () => unknown): Promise<void> {
    if (this.waiting === 0 && !this.has(way)) return void otherwise();
    await this.inTurn(async () => {
      // A step that is still on its way is newer than any order here.
      await this.hand.answered();
      const orders = this.orders.peek();
      const at = orders[way].findLastIndex((order) => this.differs(order));
      if (at < 0) return void otherwise();
      const before = this.hand.ids();
      if (!(await this.hand.arrange(this.stillHeld(orders[way][at])))) return;
      const back = way === "undo" ? "redo" : "undo";
      this.orders.value = { ...orders, [way]: orders[way].slice(0, at), [back]: [...orders[back], before] };
    });
  }

  forget(): void {
    this.orders.value = { undo: [], redo: [] };
  }

  private stillHeld(order: string[]): string[] {
    const held = this.hand.ids();
    return order.filter((id) => held.includes(id));
  }

  private differs(order: string[]): boolean {
    const held = this.hand.ids();
    return this.stillHeld(order).some((id, place) => id !== held[place]);
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = (this.waiting++ === 0 ? work() : this.turn.then(work)).finally(() => this.waiting--);
    this.turn = done;
    return done;
  }
}
