import { computed, signal } from "@preact/signals";
import { cardsOf } from "../../actions/hand-order";
import type { Entity, Intent, Vec3 } from "../../net";
import type { Table } from "../../table/table";
import { preference, setPreference } from "../../widgets/storage";
import { rowsFor } from "./hand-rows";

/** This player's private cards. */
export class Hand {
  /** Which way up a card that is dragged out lands. */
  readonly faceUp = signal(preference("cards") !== "face down");
  /** An order that is shown before the host has it. */
  readonly preview = signal<string[] | undefined>(undefined);
  readonly cards = computed(() => {
    const { revision, replica, handSeat } = this.table;
    revision.value;
    const order = this.preview.value ?? [];
    const place = ({ id }: Entity) => (order.includes(id) ? order.indexOf(id) : order.length);
    return cardsOf(replica, handSeat.value).sort((a, b) => place(a) - place(b));
  });
  /** The widths of the fan's room and of a card, in CSS pixels. A mouse needs no rows, and so has room without end. */
  readonly widths = signal({ room: Number.POSITIVE_INFINITY, card: 0 });
  readonly rows = computed(() =>
    rowsFor(this.cards.value.length, this.widths.value.room, this.widths.value.card),
  );

  constructor(readonly table: Table) {}

  get ids(): string[] {
    return this.cards.value.map(({ id }) => id);
  }

  /** Changes the way up that cards land, also for later visits. */
  turnOver(): void {
    this.faceUp.value = !this.faceUp.peek();
    setPreference("cards", this.faceUp.peek() ? undefined : "face down");
  }

  async arrange(ids: string[]): Promise<void> {
    this.preview.value = ids;
    await this.table.reorders.arrange(ids);
    if (this.preview.peek() === ids) this.preview.value = undefined;
  }

  /** Without a position, the cards go in front of the player. */
  play(cards: Entity[], faceUp: boolean, position?: Vec3): Promise<unknown> {
    return this.table.sendEach(cards, ({ id }): Intent => ({ type: "play", id, faceUp, position }));
  }

  show(cards: Entity[], on: boolean): Promise<unknown> {
    return this.table.sendEach(cards, ({ id }) => ({ type: "show", id, on }));
  }
}
