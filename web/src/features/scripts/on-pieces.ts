import { effect } from "@preact/signals";
import type { Ray } from "three";
import type { Widget } from "../../net";
import { editing } from "../../predict/gate";
import type { Aim, Gesture, Target, Targets } from "../../table/pointer";
import type { Controls } from "./controls";
import { Drawing, type State } from "./drawing";
import { askFor, typeAt } from "./entry";
import type { Area } from "./flatten";
import { wayOf } from "./marks";
import { Meeting, type Placed } from "./placed";
import { clamp } from "./rect";

/** Of two areas that are this close along a ray, the one that is drawn later is in front. */
const LEVEL = 0.02;

const meeting = new Meeting();

class Found implements Target {
  distance = 0.5;

  constructor(
    readonly area: Area,
    public placed: Placed,
    readonly press: Target["press"],
  ) {}
}

const widgetOf = (target: Target | undefined) =>
  target instanceof Found ? target.area.node.widget : undefined;

/** Shows the buttons, inputs and XML on pieces, and lets every device use them. */
export class OnPieces implements Targets {
  private readonly drawing: Drawing;
  private readonly found = new WeakMap<Area, Found>();
  /** By the pointer or the hand that points at each. */
  private readonly pointed = new Map<string, Widget | undefined>();
  private readonly pressed = new Set<string>();

  constructor(private readonly controls: Controls) {
    const { table, frames, tooltip } = controls;
    this.drawing = new Drawing(table, (id) => this.stateOf(id));
    const stops = [
      effect(() => this.drawing.show(frames.value)),
      effect(() => {
        const aim = table.pointer.carries.value.length === 0 ? table.pointer.aim.value : undefined;
        const spans = widgetOf(aim?.target)?.style?.tooltip;
        this.point("pointer", aim?.target);
        if (!aim || !spans) return;
        tooltip.value = { spans, x: aim.clientX, y: aim.clientY };
        return () => {
          tooltip.value = undefined;
        };
      }),
    ];
    for (const stop of stops) table.closed.addEventListener("abort", stop);
  }

  along(ray: Ray, met: Parameters<Targets["along"]>[1]): Target | undefined {
    const { placed: all } = this.drawing;
    let nearest: Found | undefined;
    for (let n = 0; n < all.length; n++) {
      const placed = all[n];
      const { areas } = placed.sheet;
      for (let each = 0; each < areas.length; each++) {
        const area = areas[each];
        meeting.find(ray, area.patch, placed.matrix);
        if (!meeting.inside || (meeting.fromBehind && area.node.widget.type !== "element")) continue;
        // A piece covers the buttons of others, but not its own.
        if (met?.piece && met.piece !== placed.piece && met.distance < meeting.distance - LEVEL) continue;
        if ((nearest && meeting.distance > nearest.distance + LEVEL) || this.isEdited(placed)) continue;
        nearest = this.targetOf(area, placed);
        nearest.distance = meeting.distance;
      }
    }
    return nearest;
  }

  point(pointer: string, target: Target | undefined): void {
    const [before, now] = [this.pointed.get(pointer), widgetOf(target)];
    if (before?.id === now?.id) return;
    this.pointed.set(pointer, now);
    for (const [widget, event] of [
      [before, "mouseexit"],
      [now, "mouseenter"],
    ] as const) {
      if (widget) this.drawing.recolor(widget.id);
      if (widget) this.controls.report(widget, event);
    }
  }

  /** The buttons of a piece that is selected in the editor would cover its gizmo. */
  private isEdited({ piece }: Placed): boolean {
    const { table } = this.controls;
    return piece !== undefined && table.selection.ids.peek().has(piece.entity.id) && editing(table.sight);
  }

  private targetOf(area: Area, placed: Placed): Found {
    let found = this.found.get(area);
    if (!found) {
      const made: Found = new Found(area, placed, (aim, alt) => this.press(made, aim, alt));
      this.found.set(area, made);
      found = made;
    }
    found.placed = placed;
    return found;
  }

  private stateOf(id: string): State {
    if (this.pressed.has(id)) return 2;
    for (const widget of this.pointed.values()) if (widget?.id === id) return 1;
    return 0;
  }

  private press(found: Found, from: Aim, alt: boolean): Gesture {
    const { controls, drawing } = this;
    const { widget } = found.area.node;
    const slide = this.slider(found);
    const showPressed = (down: boolean) => {
      this.pressed[down ? "add" : "delete"](widget.id);
      drawing.recolor(widget.id);
      controls.report(widget, down ? "mousedown" : "mouseup", alt);
    };
    showPressed(true);
    slide?.(from, false);
    return {
      move: slide && ((aim) => slide(aim, false)),
      cancel: () => showPressed(false),
      end: (aim) => {
        showPressed(false);
        if (slide) slide(aim, true);
        else if (widgetOf(aim.target)?.id === widget.id) this.click(widget, aim, alt);
      },
    };
  }

  /** What a drag along a slider or a scroll bar does. */
  private slider({ area, placed }: Found): ((aim: Aim, last: boolean) => void) | undefined {
    const { controls, drawing } = this;
    const { node, scroll } = area;
    const { axis, falls } = scroll ? { axis: scroll.axis, falls: false } : wayOf(node.style);
    const { minValue = 0, maxValue = 1 } = node.style;
    if (!scroll && controls.of(node.widget)?.kind !== "slider") return undefined;
    let before: number | undefined;
    return ({ ray }, last) => {
      meeting.find(ray, area.patch, placed.matrix);
      // The ends are reached a little before the edges, as a handle's middle would.
      const share = clamp(((falls ? 1 - meeting.at[axis] : meeting.at[axis]) - 0.05) / 0.9 || 0, 0, 1);
      if (share === before && !last) return;
      before = share;
      if (!scroll)
        return void controls[last ? "enter" : "editing"](
          node.widget,
          minValue + share * (maxValue - minValue),
        );
      drawing.scrolled.set(node.widget.id + axis, share * scroll.most);
      drawing.redraw();
    };
  }

  private click(widget: Widget, aim: Aim, alt: boolean): void {
    const { controls } = this;
    const kind = controls.of(widget)?.kind;
    if (kind === "input" && !controls.table.stage.renderer.xr.isPresenting) typeAt(controls, widget, aim);
    else if (kind === "input" || kind === "dropdown") askFor(controls, widget);
    // A spectator has no controls, and the host tells them why.
    else if (kind || controls.table.me.peek().role === "spectator") void controls.press(widget, { alt });
  }
}
