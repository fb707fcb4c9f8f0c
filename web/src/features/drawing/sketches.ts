import { untracked } from "@preact/signals";
import { type Drawing, type RoomEvent, type Sketch, toWorldPoint } from "../../net";
import { fogsAt } from "../../predict/fog";
import { screensAt } from "../../predict/screens";
import { previewing } from "../../table/preview";
import type { Table } from "../../table/table";
import { Ink } from "./ink";
import { publicPart } from "./public-part";

/** Milliseconds for which a sketch in the making stays after the last word of it. */
const LINGER = 4000;

/** The most parts of one such sketch that are kept. */
const MOST_PARTS = 600;

interface Trace {
  stroke: number;
  parts: Sketch[];
  timer: number;
}

/** Draws the room's sketches, and those that are being made. */
export class Sketches {
  readonly kept: Ink;
  private readonly live: Ink;
  private readonly traces = new Map<string, Trace>();
  private readonly drafts = new Map<object, Sketch>();
  private known = new Set<string>();

  constructor(private readonly table: Table) {
    this.kept = new Ink(table);
    this.live = new Ink(table);
    table.replica.on("recordsChanged", (kind) => {
      if (kind === "sketches" || (kind === "fog" && previewing.peek())) this.refresh();
    });
    // It also runs at once.
    const stop = previewing.subscribe(() => table.closed.aborted || untracked(() => this.refresh()));
    table.closed.addEventListener("abort", stop);
  }

  /** Shows what this player is drawing, or with nothing takes it away. Each gesture has a key of its own. */
  draft(key: object, sketch?: Sketch): void {
    if (sketch) this.drafts.set(key, sketch);
    else this.drafts.delete(key);
    this.showLive();
  }

  /** Shows another player's trace, which the host has checked. */
  follow({ player = "", entity, data }: RoomEvent): void {
    const { stroke, ...drawing } = data as unknown as Drawing & { stroke: number };
    const earlier = this.traces.get(player);
    clearTimeout(earlier?.timer);
    const part = { ...drawing, id: "", parent: entity, seat: this.table.replica.players.get(player)?.seat };
    const parts = earlier?.stroke === stroke ? [...earlier.parts.slice(-MOST_PARTS), part] : [part];
    this.traces.set(player, { stroke, parts, timer: window.setTimeout(() => this.forget(player), LINGER) });
    this.showLive();
  }

  private forget(player: string): void {
    clearTimeout(this.traces.get(player)?.timer);
    if (this.traces.delete(player) && !this.table.closed.aborted) this.showLive();
  }

  private showLive(): void {
    this.live.show([...[...this.traces.values()].flatMap(({ parts }) => parts), ...this.drafts.values()]);
  }

  private refresh(): void {
    const sketches = [...this.table.replica.records("sketches").values()];
    const finished = new Set(sketches.filter(({ id }) => !this.known.has(id)).map(({ seat }) => seat));
    for (const [player, { parts }] of this.traces) if (finished.has(parts[0].seat)) this.forget(player);
    this.known = new Set(sketches.map(({ id }) => id));
    this.kept.show(previewing.peek() ? sketches.flatMap((sketch) => this.asPlayersSee(sketch)) : sketches);
  }

  private asPlayersSee(sketch: Sketch): Sketch[] {
    const { replica } = this.table;
    const space = sketch.parent === undefined ? undefined : replica.world(sketch.parent);
    return publicPart(sketch, (local) => {
      const point = space ? toWorldPoint([0, 0, 0], space, local) : local;
      return fogsAt(replica, point).length + screensAt(replica, point).length > 0;
    });
  }
}

const shown = new WeakMap<Table, Sketches>();

export function sketchesOf(table: Table): Sketches {
  const sketches = shown.get(table) ?? new Sketches(table);
  shown.set(table, sketches);
  return sketches;
}
