import { Quaternion, Ray, Vector3 } from "three";
import type { Entity } from "../../net";
import { predictGrab } from "../../predict/grab";
import { familyOutline, hoverColor } from "../../scene/family-outline";
import { Picker } from "../../scene/pick";
import type { Piece } from "../../scene/pieces";
import type { Side } from "../../scene/skeleton";
import type { Aim, Gesture, Target } from "../../table/pointer";
import type { Cards } from "./cards";
import type { Context, HandState } from "./context";
import { Hold, type Taking } from "./hold";
import type { Menu } from "./menu";
import type { Button, Panel } from "./panel";
import { BUTTON, Tracker } from "./tracker";
import type { Travel } from "./travel";

/** Metres from a hand's tip within which it touches a piece. */
const reach = 0.03;
/** A press that ends sooner, and wanders less in metres and radians, is a tap. */
const tap = { milliseconds: 350, distance: 0.015, angle: 0.04 };
/** Frames from one search for what a hand is at to the next. */
const searchEvery = 3;

/** A trigger or a pinch selects. */
export type Control = "select" | "squeeze";

interface Press {
  control: Control;
  began: number;
  /** Of the ray. A bare hand's tip moves whenever its fingers open. */
  origin: Vector3;
  aim: Quaternion;
  picked: Entity | undefined;
  /** Runs once, when the press turns out to be no tap. */
  onward?(moved: boolean): void;
  tapping: boolean;
}

const local = new Ray();

interface Parts extends Context {
  readonly menu: Menu;
  readonly cards: Cards;
  readonly travel: Travel;
  readonly panels: readonly Panel[];
  readonly pieces: Piece[];
}

/** What one of the player's hands points at, presses and holds. */
export class Hand implements HandState {
  readonly tracker: Tracker;
  /** In the world. */
  readonly ray = new Ray();
  readonly tip = new Vector3();
  /** The piece that it touches, if `near`, or else points at. */
  readonly picker = new Picker();
  near = false;
  /** Metres along its ray to a panel or to a button in the world, or 0. */
  panelAt = 0;
  button: Button | undefined;
  hold: Hold | undefined;

  private press: Press | undefined;
  private target: Target | undefined;
  /** What follows a press on a target. */
  private gesture: Gesture | undefined;
  private readonly edges: { control: Control; down: boolean }[] = [];
  private outlined: Piece | undefined;
  private frames: number;
  private readonly takeable = ({ entity }: Piece) => !entity.scenery && !this.isHeld(entity.id);
  private readonly visible = ({ entity }: Piece) => !this.isHeld(entity.id);

  constructor(
    private readonly headset: Parts,
    readonly side: Side,
  ) {
    this.tracker = new Tracker(side);
    this.frames = side === "left" ? 0 : 1;
  }

  /** Whether it has closed on thin air. */
  get clutching(): boolean {
    return this.press !== undefined && this.press.picked === undefined;
  }

  /** Takes a control going down or up, in the next frame. */
  notice(control: Control, down: boolean): void {
    this.edges.push({ control, down });
  }

  step(): void {
    const { tracker, ray, edges, headset } = this;
    if (tracker.tracked) {
      local.origin.copy(tracker.origin);
      local.direction.set(0, 0, -1).applyQuaternion(tracker.aim);
      ray.copy(local).applyMatrix4(headset.rig.matrix);
      this.tip.copy(tracker.tip).applyMatrix4(headset.rig.matrix);
      this.watchPress();
      this.hold?.follow(headset.time);
    }
    const acted = edges.length > 0 || tracker.clicks !== 0;
    if (!acted) this.frames++;
    if (acted || this.frames % searchEvery === 0) this.search();
    this.gesture?.move?.(this.aim());
    if (edges.length > 0) this.takeEdges();
    if (tracker.clicks & (1 << BUTTON.lower)) this.openMenu();
    if (tracker.clicks & (1 << BUTTON.upper)) headset.menu.toggle();
    tracker.settle();
  }

  /** Puts down what it holds, as when its controller is gone or the session is out of sight. */
  abandon(): void {
    this.press = undefined;
    this.gesture?.cancel?.();
    this.gesture = undefined;
    this.pointAt(undefined);
    this.edges.length = 0;
    this.afterRelease(this.hold?.lose());
    this.outline(undefined);
  }

  /** Outlines what a grab would take, anew. */
  outline(piece: Piece | undefined): void {
    const { table } = this.headset;
    const tool = table.pointer.tool.peek();
    const grab = piece && predictGrab(table.sight, piece.entity, true);
    const free = grab && !grab.refusal ? familyOutline(table.replica, grab.target, hoverColor) : undefined;
    table.outlines.set(`${this.side} hand`, (tool && piece ? tool.hover?.(this.aim()) : free) ?? new Map());
    this.outlined = piece;
  }

  private isHeld(id: string): boolean {
    const { active } = this.headset.table.grips;
    for (let n = 0; n < active.length; n++) if (active[n].target === id) return true;
    return false;
  }

  private search(): void {
    const { headset, picker, tracker } = this;
    const free = tracker.tracked && !this.hold;
    const points = free && tracker.points;
    const before = this.button;
    picker.piece = undefined;
    picker.reach = reach * headset.rig.scale.x;
    this.button = undefined;
    this.panelAt = 0;
    for (let n = 0; points && n < headset.panels.length && this.panelAt === 0; n++) {
      const panel = headset.panels[n];
      const met = panel.meet(local);
      if (!met) continue;
      this.panelAt = panel.met.distance;
      this.button = panel.met.button;
    }
    this.near = free && picker.near(headset.pieces, this.tip, this.takeable);
    // A hand that touches a piece means it, though its ray runs on to a panel.
    if (this.near) {
      this.button = undefined;
      this.panelAt = 0;
    } else if (points && this.panelAt === 0) picker.along(headset.pieces, this.ray, this.visible);
    if (this.button && this.button !== before) tracker.pulse(0.1, 8);
    this.pointAt(points && this.panelAt === 0 ? this.targetAhead() : undefined);
    if (picker.piece !== this.outlined) this.outline(picker.piece);
  }

  /** A hand that touches a piece means a button only if that is as close. */
  private targetAhead(): Target | undefined {
    const { table, rig } = this.headset;
    const { targets, tool } = table.pointer;
    const target = tool.value ? undefined : targets?.along(this.ray, this.near ? undefined : this.picker);
    return target && this.near && target.distance > 4 * reach * rig.scale.x ? undefined : target;
  }

  private pointAt(target: Target | undefined): void {
    const { table, rig } = this.headset;
    if (target) this.panelAt = target.distance / rig.scale.x;
    if (target === this.target) return;
    if (target) this.tracker.pulse(0.1, 8);
    this.target = target;
    table.pointer.targets?.point(this.side, target);
  }

  private takeEdges(): void {
    for (const { control, down } of this.edges.splice(0)) {
      if (down && !this.press && !this.gesture && this.tracker.tracked) this.begin(control);
      else if (!down && this.press?.control === control) this.end(this.press);
      else if (!down && control === "select") {
        this.gesture?.end?.(this.aim());
        this.gesture = undefined;
      }
    }
  }

  private begin(control: Control): void {
    const { headset, tracker, picker } = this;
    const tool = headset.table.pointer.tool.peek();
    headset.busiest = this;
    if (control === "select" && this.target && !headset.travel.choosing) {
      tracker.pulse(0.4, 20);
      this.gesture = this.target.press(this.aim(), false);
    } else if (control === "select" && this.panelAt > 0 && !this.target) {
      if (this.button) tracker.pulse(0.4, 20);
      this.button?.run();
    } else if (control === "select" && headset.travel.choosing) {
      headset.travel.land(this);
    } else if (control === "select" && tool) {
      const aim = this.aim();
      const gesture = tool.press(aim);
      if (tool.sweeps) this.gesture = gesture;
      else gesture?.end?.(aim);
    } else {
      const entity = control === "select" || this.near ? picker.piece?.entity : undefined;
      const picked = entity?.scenery ? undefined : entity;
      const [origin, aim] = [tracker.origin.clone(), tracker.aim.clone()];
      this.press = { control, picked, origin, aim, began: headset.time.now, tapping: control === "select" };
      if (picked) this.reachFor(picked, this.press);
    }
  }

  private reachFor(picked: Entity, press: Press): void {
    const { table, rig } = this.headset;
    const taking: Taking = {
      near: this.near,
      point: (this.near ? this.tip : this.picker.point).clone(),
      rotation: new Quaternion().multiplyQuaternions(rig.quaternion, this.tracker.palm.rotation),
    };
    const kind = table.catalog.get(picked.prefab)?.kind;
    const gives = (picked.count ?? 0) > (kind === "chip" ? 1 : 0) && !table.replica.settings.editMode;
    if (press.control === "select" && gives) {
      press.onward = (moved) =>
        moved || picked.locked ? void this.takeOne(picked, press, taking) : this.take(picked, taking);
    } else if (
      press.control === "select" &&
      (picked.hand || predictGrab(table.sight, picked, true).refusal)
    ) {
      // A tap on a locked piece, or on a card in the hand, asks for its menu, and is no attempt to move it.
      press.onward = () => this.take(picked, taking);
    } else {
      this.take(picked, taking);
    }
  }

  private take(picked: Entity, taking: Taking): void {
    const { table, rig } = this.headset;
    const grip = table.grips.grab(picked, true);
    if (!grip) return;
    const hold = new Hold(table, rig, this.tracker, grip, taking);
    this.hold = hold;
    if (grip.moving) this.tracker.pulse(0.5, 30);
    grip.on("ended", () => {
      if (this.hold === hold) this.hold = undefined;
    });
  }

  /** Has the host lift out a top card, a bag's next item or one chip. */
  private async takeOne(source: Entity, press: Press, taking: Taking): Promise<void> {
    const { table } = this.headset;
    const result = await table.send({ type: "take", id: source.id, grab: true });
    const taken = result.ok ? table.replica.entities.get(result.id) : undefined;
    if (taken && this.press === press) this.take(taken, taking);
    else if (taken) await table.send({ type: "release", id: taken.id, land: true });
  }

  private watchPress(): void {
    const { press, tracker } = this;
    if (!press?.tapping) return;
    const moved =
      press.origin.distanceTo(tracker.origin) > tap.distance || press.aim.angleTo(tracker.aim) > tap.angle;
    if (!moved && this.headset.time.now - press.began < tap.milliseconds) return;
    press.tapping = false;
    press.onward?.(moved);
  }

  private end({ tapping, picked }: Press): void {
    const { hold, headset } = this;
    this.press = undefined;
    if (tapping) {
      this.afterRelease(hold?.putBack());
      if (picked) headset.menu.openFor(picked);
      else headset.menu.close();
    } else if (hold) {
      this.afterRelease(headset.cards.catch(hold, this) ?? hold.letGo(headset.time.now));
    }
  }

  /** A grip gives the drawing of its piece back to the host, though it may be a card for the fan. */
  private afterRelease(released: Promise<unknown> | undefined): void {
    void released?.then(() => this.headset.cards.refresh());
  }

  private openMenu(): void {
    const { table, menu } = this.headset;
    const subject = this.hold ? table.replica.entities.get(this.hold.grip.target) : this.picker.piece?.entity;
    this.headset.busiest = this;
    if (table.pointer.altPress(this.aim())) return;
    if (subject && !subject.scenery) menu.openFor(subject);
    else menu.toggle();
  }

  /** The hand as a pointer, for the tools that the page's menus start. */
  private aim(): Aim {
    const hit = this.picker.hit();
    const ray = this.ray.clone();
    const point = hit?.point ?? this.headset.travel.ground(ray, new Vector3());
    const keys = { altKey: false, shiftKey: false, ctrlKey: false };
    return {
      ...keys,
      clientX: 0,
      clientY: 0,
      timeStamp: performance.now(),
      ray,
      hit,
      point,
      target: this.target,
    };
  }
}
