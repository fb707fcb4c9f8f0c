import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { Ray, Vector3 } from "three";
import type { Subject } from "../actions/actions";
import type { Grips } from "../actions/grips";
import type { Selection } from "../actions/selection";
import { BOARD_AREA, type Entity } from "../net";
import { Emitter } from "../net/emitter";
import { editing, type Sight } from "../predict/gate";
import { predictGrab } from "../predict/grab";
import type { CameraRig } from "../scene/camera-rig";
import { type Hit, pick, tablePoint } from "../scene/pick";
import type { Piece } from "../scene/pieces";
import type { World } from "../scene/world";
import type { Carry } from "./carry";

/** A place on the page, in CSS pixels, with the keys that are down. Any pointer event is one. */
export type Spot = Pick<
  PointerEvent,
  "clientX" | "clientY" | "timeStamp" | "altKey" | "shiftKey" | "ctrlKey"
> & {
  /** The keyboard points straight down at a place on the table, or at a piece wherever that goes. */
  at?: { point: Vector3; piece?: string };
};

/** What a spot points at. */
export interface Aim extends Spot {
  ray: Ray;
  hit: Hit | undefined;
  /** On the piece that is hit, or else on the plane of the table. */
  point: Vector3;
  /** A button in front of what is hit. It takes a press, unless Alt is down or a tool is in use. */
  target?: Target;
}

/** Something to press in the world that is no piece, such as a script's button. */
export interface Target {
  /** Along the ray that last found it. */
  readonly distance: number;
  /** `alt` is a press with the right button, or what stands for that on the device. */
  press(aim: Aim, alt: boolean): Gesture;
}

/** The targets in the world, for every device. */
export interface Targets {
  /** Finds the first along a ray that has met `piece` at `distance`. It allocates nothing. */
  along(ray: Ray, met: { piece: Piece | undefined; distance: number } | undefined): Target | undefined;
  /** Lights up what one of a headset's hands points at. */
  point(hand: string, target: Target | undefined): void;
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
  /** Its gestures follow a drag. A headset's trigger is otherwise only a click. */
  sweeps?: boolean;
  /** Is shown in place of the prompt, and has its own way to end the mode. */
  Bar?: ComponentType;
}

/** CSS pixels that a press may wander and still be a click. */
export const slop = 4;

/** Milliseconds, and CSS pixels, within which a second click makes a double one. */
const [doubleTime, doubleReach] = [400, 16];

/** Whether a hit is on what pieces stand on: scenery, or a board that cannot be moved. */
export function isBackdrop(
  { sight }: { sight: Sight },
  { piece: { entity, size, world } }: Pick<Hit, "piece">,
): boolean {
  if (entity.scenery) return true;
  const large = size[0] * world.scale[0] * size[2] * world.scale[2] >= BOARD_AREA;
  return large && entity.locked === true && predictGrab(sight, entity, false).refusal !== undefined;
}

/** Takes what is let go by returning true. It must then see that the holds end. */
export type DropHandler = (aim: Aim, carries: readonly Carry[]) => boolean;

/** What the pointer needs of a table. */
interface PointerSource extends World {
  readonly camera: CameraRig;
  readonly grips: Grips;
  readonly selection: Selection;
  readonly sight: Sight;
}

/** The one pointer that points at and presses things. A mouse, a finger or the keyboard drives it. */
export class Pointer extends Emitter<{ click: [Aim]; doubleClick: [Aim] }> {
  /** Nothing while the pointer is off the table. */
  readonly aim = signal<Aim | undefined>(undefined);
  readonly tool = signal<Tool | undefined>(undefined);
  /** What the pointer holds. */
  readonly carries = signal<readonly Carry[]>([]);
  /** The entity that a panel shows and that is pointed at there, such as a card in the hand. */
  readonly shown = signal<string | undefined>(undefined);
  targets: Targets | undefined;

  private readonly dropHandlers: DropHandler[] = [];
  private clicked: Aim | undefined;
  private readonly handlers: PressHandler[] = [];
  private pressed: { gesture: Gesture; from: Aim; dragging: boolean } | undefined;

  constructor(private readonly table: PointerSource) {
    super();
    table.camera.on("moved", () => this.busy && this.refresh());
  }

  get busy(): boolean {
    return this.pressed !== undefined;
  }

  onPress(handler: PressHandler): void {
    this.handlers.unshift(handler);
  }

  onDrop(handler: DropHandler): void {
    this.dropHandlers.unshift(handler);
  }

  /** Lets go of what is carried, as one step. */
  drop(aim: Aim, carries = this.carries.peek()): void {
    const taken = this.dropHandlers.some((handler) => handler(aim, carries));
    if (taken) return;
    const letGo = () => {
      for (const carry of carries) void carry.drop(aim.timeStamp);
    };
    // A batch leaves at once, and so cannot wait for a piece that is still swinging on its hinge.
    if (carries.length > 1) this.table.grips.together(letGo);
    else letGo();
  }

  /** Lists a carry in `carries` for as long as its grip lasts. */
  hold(carry: Carry): Carry {
    this.carries.value = [...this.carries.value, carry];
    carry.grip.on("ended", () => {
      this.carries.value = this.carries.value.filter((other) => other !== carry);
    });
    return carry;
  }

  aimAt({ clientX, clientY, timeStamp, altKey, shiftKey, ctrlKey, at }: Spot): Aim {
    const { stage, pieces, client } = this.table;
    const ray = new Ray();
    let hit: Hit | undefined;
    if (at) {
      const piece = pieces.all.get(at.piece ?? "");
      const point = piece ? new Vector3(...piece.world.position) : at.point;
      ray.origin.copy(point).setY(100);
      ray.direction.set(0, -1, 0);
      hit = piece && { piece, point, distance: 100 - point.y };
      ({ x: clientX, y: clientY } = stage.toPage(point.clone()));
    } else stage.rayThrough(clientX, clientY, ray);
    hit ??= pick(pieces.all.values(), ray, ({ entity }) => !this.busy || entity.heldBy !== client.playerId);
    return {
      clientX,
      clientY,
      timeStamp,
      altKey,
      shiftKey,
      ctrlKey,
      at,
      ray,
      hit,
      point: hit?.point ?? tablePoint(ray),
      target: altKey || at?.piece || this.tool.peek() ? undefined : this.targets?.along(ray, hit),
    };
  }

  move(spot: Spot): Aim {
    const aim = this.aimAt(spot);
    const { pressed } = this;
    if (pressed) {
      pressed.dragging ||=
        spot.at !== undefined ||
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
      const gesture = aim.target ? aim.target.press(aim, false) : handler(aim);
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
    const click = pressed && !pressed.dragging && !pressed.from.target && !this.tool.peek();
    this.pressed = undefined;
    pressed?.gesture.end?.(aim);
    if (click) this.click(this.aimAt(spot));
  }

  /** Presses the target at a spot as the right button does, and reports whether there was one. */
  altPress(aim: Aim): boolean {
    aim.target?.press(aim, true).end?.(aim);
    return aim.target !== undefined;
  }

  private click(aim: Aim): void {
    const last = this.clicked;
    const double =
      last !== undefined &&
      aim.timeStamp - last.timeStamp < doubleTime &&
      Math.hypot(aim.clientX - last.clientX, aim.clientY - last.clientY) < doubleReach;
    this.clicked = double || aim.ctrlKey || aim.shiftKey ? undefined : aim;
    this.emit("click", aim);
    if (double) this.emit("doubleClick", aim);
  }

  cancel(): void {
    const { pressed } = this;
    this.pressed = undefined;
    pressed?.gesture.cancel?.();
  }

  leave(): void {
    if (!this.pressed) this.aim.value = undefined;
  }

  /**
   * What a key acts on: what is held, or else what a grab would take or the locked piece pointed at.
   * With nothing but the table or a board under the pointer, and always in edit mode, it is the first of the selection.
   */
  subject(): Subject {
    const aim = this.aim.peek();
    const idle = this.carries.peek().length === 0 && this.shown.peek() === undefined;
    const selected = idle ? this.table.selection.entities[0] : undefined;
    return { entity: this.entityFor(aim), selected, point: aim?.point.toArray() };
  }

  private entityFor(aim: Aim | undefined): Entity | undefined {
    const { replica, sight, selection } = this.table;
    const [carry] = this.carries.peek();
    if (carry) return replica.entities.get(carry.grip.target);
    const shown = this.shown.peek();
    if (shown !== undefined) return replica.entities.get(shown);
    const [selected] = selection.entities;
    if (selected && (editing(sight) || !aim?.hit || isBackdrop(this.table, aim.hit))) return selected;
    const picked = aim?.hit && replica.entities.get(aim.hit.piece.entity.id);
    return picked && (picked.locked ? picked : predictGrab(sight, picked, !aim.altKey).target);
  }
}
