import { signal } from "@preact/signals";
import { Ray, type Vector3 } from "three";
import type { Entity } from "../net";
import { predictGrab } from "../predict/grab";
import type { Table } from "../table";
import type { Subject } from "./actions";
import type { Carry } from "./carry";
import { type Hit, pick, tablePoint } from "./pick";

/** A place on the page, in CSS pixels, with the keys that are down. Any pointer event is one. */
export type Spot = Pick<
  PointerEvent,
  "clientX" | "clientY" | "timeStamp" | "altKey" | "shiftKey" | "ctrlKey"
>;

/** What a spot points at. */
export interface Aim extends Spot {
  ray: Ray;
  hit: Hit | undefined;
  /** On the piece that is hit, or else on the plane of the table. */
  point: Vector3;
}

/** What follows a press. Exactly one of `end` and `cancel` is called. */
export interface Gesture {
  /** Called only once the pointer has left the place of the press by a few pixels. */
  move?(aim: Aim): void;
  end?(aim: Aim): void;
  cancel?(): void;
}

/** Takes a press by returning a gesture, or leaves it to the handlers that were added earlier. */
export type PressHandler = (aim: Aim) => Gesture | undefined;

/** A mode in which presses do something else, until Escape or until it takes itself away. */
export interface Tool {
  /** Tells the player what to do. */
  prompt: string;
  /** The outlines for what is pointed at, as colours by entity id. */
  hover?(aim: Aim): Map<string, string>;
  press: PressHandler;
}

/** CSS pixels that a press may wander and still be a click. */
export const slop = 4;

/** The one pointer that points at and presses things. A mouse, a finger or the keyboard drives it. */
export class Pointer {
  /** Nothing while the pointer is off the table. */
  readonly aim = signal<Aim | undefined>(undefined);
  readonly tool = signal<Tool | undefined>(undefined);
  /** What the pointer holds. */
  readonly carries = signal<readonly Carry[]>([]);

  private readonly handlers: PressHandler[] = [];
  private pressed: { gesture: Gesture; from: Spot; dragging: boolean } | undefined;

  constructor(private readonly table: Table) {
    table.camera.on("moved", () => this.busy && this.refresh());
  }

  get busy(): boolean {
    return this.pressed !== undefined;
  }

  onPress(handler: PressHandler): void {
    this.handlers.unshift(handler);
  }

  /** Lists a carry in `carries` for as long as its grip lasts. */
  hold(carry: Carry): Carry {
    this.carries.value = [...this.carries.value, carry];
    carry.grip.on("ended", () => {
      this.carries.value = this.carries.value.filter((other) => other !== carry);
    });
    return carry;
  }

  aimAt({ clientX, clientY, timeStamp, altKey, shiftKey, ctrlKey }: Spot): Aim {
    const ray = this.table.stage.rayThrough(clientX, clientY, new Ray());
    const held = this.table.client.playerId;
    const hit = pick(
      this.table.pieces.all.values(),
      ray,
      ({ entity }) => !this.busy || entity.heldBy !== held,
    );
    return {
      clientX,
      clientY,
      timeStamp,
      altKey,
      shiftKey,
      ctrlKey,
      ray,
      hit,
      point: hit?.point ?? tablePoint(ray),
    };
  }

  move(spot: Spot): Aim {
    const aim = this.aimAt(spot);
    const { pressed } = this;
    if (pressed) {
      pressed.dragging ||=
        Math.hypot(spot.clientX - pressed.from.clientX, spot.clientY - pressed.from.clientY) > slop;
      if (pressed.dragging) pressed.gesture.move?.(aim);
    }
    this.aim.value = aim;
    return aim;
  }

  /** Looks again from the same spot, because the table, the camera or a key has changed. */
  refresh(keys?: Pick<Spot, "altKey">): void {
    const aim = this.aim.peek();
    if (aim) this.move({ ...aim, altKey: keys?.altKey ?? aim.altKey });
  }

  /** Reports whether anything took the press. */
  press(spot: Spot): boolean {
    this.cancel();
    const aim = this.move(spot);
    const tool = this.tool.peek();
    for (const handler of tool ? [tool.press] : this.handlers) {
      const gesture = handler(aim);
      if (!gesture) continue;
      this.pressed = { gesture, from: aim, dragging: false };
      return true;
    }
    return false;
  }

  release(spot: Spot): void {
    const last = this.aim.peek();
    const still = last?.clientX === spot.clientX && last.clientY === spot.clientY;
    const aim = still ? this.aimAt(spot) : this.move(spot);
    const { pressed } = this;
    this.pressed = undefined;
    pressed?.gesture.end?.(aim);
  }

  cancel(): void {
    const { pressed } = this;
    this.pressed = undefined;
    pressed?.gesture.cancel?.();
  }

  leave(): void {
    if (!this.pressed) this.aim.value = undefined;
  }

  /** What a key acts on: what is held, or else what a grab would take, or else the locked piece pointed at. */
  subject(): Subject {
    const aim = this.aim.peek();
    return { entity: this.entityFor(aim), point: aim?.point.toArray() };
  }

  private entityFor(aim: Aim | undefined): Entity | undefined {
    const { replica, sight } = this.table;
    const [carry] = this.carries.peek();
    if (carry) return replica.entities.get(carry.grip.target);
    const picked = aim?.hit && replica.entities.get(aim.hit.piece.entity.id);
    return picked && (picked.locked ? picked : predictGrab(sight, picked, !aim.altKey).target);
  }
}
