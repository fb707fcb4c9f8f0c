import { signal } from "@preact/signals";
import { MathUtils, Vector3 } from "three";
import { moved } from "../../actions/hand-order";
import { type Entity, type Seat, TABLE_RIM } from "../../net";
import { tableSize } from "../../scene/furniture";
import { sizeOf } from "../../scene/looks";
import { showsFace } from "../../table/kinds";
import { receiverAt, snapNear } from "../../table/receiver";
import type { Hand } from "./hand";
import { isOffTable, isOutOfHand, seatAt } from "./hand-reach";
import { placeAt } from "./hand-rows";
import { otherSeats } from "./trades";

/** CSS pixels that a press may wander and still be a click. */
const slop = 8;

export interface Dragged {
  card: Entity;
  /** The middle of its picture, in CSS pixels. */
  x: number;
  y: number;
  faceUp: boolean;
  /** Whether it has left the hand. */
  out: boolean;
  /** The seat that it would be given to. */
  recipient?: Seat;
  /** Over the table: where it would land, how wide it would look there, and if that is a bag or a face-down deck. */
  landing?: { point: Vector3; width: number; secret: boolean };
}

/** A card that is put away in a bag or a face-down deck is not shown on its way. */
export const landsFaceUp = ({ faceUp, landing }: Dragged) => faceUp && !landing?.secret;

export function isOver(element: Element | null, { clientX, clientY }: { clientX: number; clientY: number }) {
  const box = element?.getBoundingClientRect();
  return box !== undefined && clientX >= box.left && clientX <= box.right && clientY >= box.top;
}

/** Drags a card along the hand to reorder it, or out of it to play it. The host hears only of the end. */
export class HandDrag {
  readonly dragged = signal<Dragged | undefined>(undefined);
  /** Whether the last press became a drag, so that its click is none. */
  travelled = false;
  private listening: AbortController | undefined;

  constructor(private readonly hand: Hand) {}

  /** `fan` is the element that holds the cards. */
  press(card: Entity, press: PointerEvent, fan: Element): void {
    if (press.button !== 0 || this.dragged.peek()) return;
    this.cancel();
    this.travelled = false;
    this.listening = new AbortController();
    const { signal } = this.listening;
    const on = (type: `pointer${"move" | "up" | "cancel"}`, handle: (event: PointerEvent) => void) =>
      addEventListener(type, (event) => event.pointerId === press.pointerId && handle(event), { signal });
    on("pointermove", (event) => {
      this.travelled ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > slop;
      if (this.travelled) this.follow(card, press, event, fan);
    });
    on("pointerup", () => void this.drop());
    on("pointercancel", () => this.cancel());
  }

  flip(): void {
    const now = this.dragged.peek();
    if (now) this.dragged.value = { ...now, faceUp: !now.faceUp };
  }

  cancel(): void {
    this.listening?.abort();
    if (this.dragged.peek()) this.hand.preview.value = undefined;
    this.dragged.value = undefined;
  }

  private follow(card: Entity, press: PointerEvent, event: PointerEvent, fan: Element): void {
    const { hand } = this;
    const faceUp = this.dragged.peek()?.faceUp ?? hand.faceUp.peek() !== press.shiftKey;
    const { left, right, top, width, height } = fan.getBoundingClientRect();
    const wasOut = this.dragged.peek()?.out ?? false;
    const out = isOutOfHand({ left, right, top: Math.min(top, press.clientY) }, event, wasOut);
    if (!out) {
      const place = placeAt(hand.rows.peek(), (event.clientX - left) / width, (event.clientY - top) / height);
      hand.preview.value = moved(hand.ids, card.id, place);
    }
    const landing = out && !isOffTable(event) ? this.landing(card, event) : undefined;
    const { x, y } = landing
      ? hand.table.stage.toPage(landing.point.clone())
      : { x: event.clientX, y: event.clientY };
    const over = out ? seatAt(event) : undefined;
    const recipient = otherSeats(hand.table).find((seat) => seat === over);
    this.dragged.value = { card, faceUp, x, y, out, landing, recipient };
  }

  /** A card that is let go off the table stays in the hand. */
  private landing(card: Entity, event: PointerEvent): Dragged["landing"] {
    const { hand } = this;
    const { pointer, replica, stage } = hand.table;
    const aim = pointer.aimAt(event);
    const [width, depth] = tableSize(replica.settings);
    const receiver = receiverAt(aim.hit, "card");
    const onto = receiver && aim.hit?.piece;
    const secret = onto !== undefined && (onto.prefab?.kind === "bag" || !showsFace(onto.entity));
    const point = receiver ?? aim.point;
    if (Math.abs(point.x) > width / 2 + TABLE_RIM || Math.abs(point.z) > depth / 2 + TABLE_RIM)
      return undefined;
    point.x = MathUtils.clamp(point.x, -width / 2, width / 2);
    point.z = MathUtils.clamp(point.z, -depth / 2, depth / 2);
    const prefab = hand.table.catalog.get(card.prefab);
    const size = sizeOf(card, prefab);
    const solid = receiver ? undefined : { entity: card, prefab, size, world: card.local };
    point.fromArray(snapNear(hand.table, point.toArray(), solid) ?? point.toArray());
    const middle = stage.toPage(point.clone());
    const across = new Vector3().setFromMatrixColumn(stage.camera.matrixWorld, 0).multiplyScalar(size[0]);
    return { point, width: stage.toPage(across.add(point)).x - middle.x, secret };
  }

  private async drop(): Promise<void> {
    const { hand } = this;
    const dropped = this.dragged.peek();
    this.listening?.abort();
    if (!dropped) return;
    if (dropped.landing) {
      // The picture stays until the card is on the table, so that it does not jump back meanwhile.
      await hand.play([dropped.card], landsFaceUp(dropped), dropped.landing.point.toArray());
      this.cancel();
    } else if (dropped.recipient) {
      await hand.table.send({ type: "give", ids: [dropped.card.id], seat: dropped.recipient });
      this.cancel();
    } else {
      this.dragged.value = undefined;
      await hand.arrange(hand.ids);
    }
  }
}
