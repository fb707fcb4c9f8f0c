import { type Signal, signal } from "@preact/signals";
import type { Control, InputIntent, Press, PressIntent, Span, Widget, WidgetEvent } from "../../net";
import type { Table } from "../../table/table";
import { Forest, type Node, sameItems } from "./tree";

/** Milliseconds from one report of a drag, or of typing, to the next. */
const reportEvery = 100;

export interface Tooltip {
  spans: Span[];
  x: number;
  y: number;
}

/** What the room's scripts show to this player, and the way to use it. */
export class Controls {
  /** The roots of the XML on the screen. */
  readonly screen = signal<Node[]>([]);
  /** One for each piece or zone that has controls. */
  readonly frames = signal<Node[]>([]);
  /** The table's own menu items, hotkeys and dialogs, and the highlights. */
  readonly loose = signal<Node[]>([]);
  /** Changes when the player becomes able to use controls, or unable. */
  readonly usable = signal(0);
  readonly tooltip = signal<Tooltip | undefined>(undefined);

  private readonly forest = new Forest();
  private readonly waiting = new Map<string, { send?(): void }>();

  constructor(readonly table: Table) {
    table.replica.on("recordsChanged", (kind) => (kind === "widgets" || kind === "controls") && this.read());
    this.read();
  }

  of({ id }: Widget): Control | undefined {
    return this.table.replica.records("controls").get(id);
  }

  ofType(type: Widget["type"], nodes = this.loose.value): Widget[] {
    return nodes.map(({ widget }) => widget).filter((widget) => widget.type === type);
  }

  press({ id }: Widget, more: Omit<Press, "id"> = {}): Promise<boolean> {
    return this.send({ type: "press", id, ...more });
  }

  /** Reports an event, if the script wants to hear of it. */
  report({ id, events }: Widget, event: WidgetEvent, alt = false): void {
    if (!events?.includes(event) || this.table.me.peek().role === "spectator") return;
    const send = () => this.tell({ type: "press", id, event, alt });
    if (event === "drag") this.seldom(id, send);
    else send();
  }

  /** Reports the piece that the player points at, a few times a second at most. */
  hover({ id }: Widget, over: string | undefined): void {
    if (this.table.me.peek().role === "spectator") return;
    this.seldom(id, () => this.tell({ type: "press", id, over }));
  }

  /** Sends a value on its way to the last one, a few times a second at most. */
  editing({ id }: Widget, value: string | number): void {
    this.seldom(id, () => this.tell({ type: "input", id, value, editing: true }));
  }

  enter({ id }: Widget, value: string | number, submitted = false): Promise<boolean> {
    this.waiting.delete(id);
    return this.send({ type: "input", id, value, submitted });
  }

  /** Sends an intent whose refusal nobody is told of. */
  tell(intent: PressIntent | InputIntent): void {
    void this.table.client.send(intent);
  }

  private async send(intent: PressIntent | InputIntent): Promise<boolean> {
    return (await this.table.send(intent)).ok;
  }

  private seldom(id: string, send: () => void): void {
    const waiting = this.waiting.get(id);
    if (waiting) {
      waiting.send = send;
      return;
    }
    const next: { send?(): void } = {};
    this.waiting.set(id, next);
    send();
    setTimeout(() => {
      if (this.waiting.get(id) !== next) return;
      this.waiting.delete(id);
      if (next.send) this.seldom(id, next.send);
    }, reportEvery);
  }

  private read(): void {
    const { replica } = this.table;
    const roots = this.forest.grow(replica.records("widgets").values());
    const keep = (list: Signal<Node[]>, test: (type: Widget["type"]) => boolean) => {
      const nodes = roots.filter(({ widget }) => test(widget.type));
      if (!sameItems(nodes, list.peek())) list.value = nodes;
    };
    keep(this.screen, (type) => type === "element");
    keep(this.frames, (type) => type === "frame");
    keep(this.loose, (type) => type !== "element" && type !== "frame");
    this.usable.value = replica.records("controls").size;
  }
}
