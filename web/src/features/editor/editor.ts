import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Entity, Joint, Zone } from "../../net";
import type { Table } from "../../table/table";

export type GizmoMode = "translate" | "rotate" | "scale";
export type ToolName = "zone" | "snap" | "joint";

/** What snapping rounds to: units, degrees, and a factor. */
export const snapSteps = { translate: 0.25, rotate: 15, scale: 0.1 };

/** What the editor's panels and tools share. None of it reaches the host. */
export class Editor {
  readonly mode = signal<GizmoMode>("translate");
  readonly snapping = signal(true);
  /** The gizmo follows the piece's own axes, and not the table's. */
  readonly ownAxes = signal(false);
  readonly tool = signal<ToolName | undefined>(undefined);
  readonly jointKind = signal<Joint["kind"]>("hinge");
  /** On a narrow screen one panel shows at a time. */
  readonly panel = signal<"hierarchy" | "inspector" | undefined>(undefined);
  /** A zone as it is being drawn or dragged. The host hears only of the last, since each may reveal something. */
  readonly draft = signal<Zone | undefined>(undefined);
  /** The links whose both-dynamic note the designer has answered, as child and parent ids. */
  readonly meant = signal<ReadonlySet<string>>(new Set());
  /** Counts the changes to what the hierarchy shows. */
  readonly structure = signal(0);
  readonly zone: ReadonlySignal<Zone | undefined>;
  readonly selected: ReadonlySignal<Entity[]>;

  private readonly zoneId = signal<string | undefined>(undefined);

  constructor(
    readonly table: Table,
    readonly open: ReadonlySignal<boolean>,
  ) {
    const { replica, selection } = table;
    this.zone = table.watch(() => replica.zones.get(this.zoneId.value ?? ""));
    this.selected = computed(() => {
      table.revision.value;
      return selection.entities;
    });
    this.effect(() => {
      if (selection.ids.value.size > 0) this.zoneId.value = undefined;
    });

    let changed = false;
    const note = () => {
      changed = true;
    };
    replica.on("entityCreated", note);
    replica.on("entityDeleted", note);
    replica.on("entityChanged", (now, before) => {
      if (now.parent !== before.parent || now.label !== before.label || now.hand !== before.hand) note();
    });
    replica.on("updated", () => {
      if (changed) this.structure.value++;
      changed = false;
    });
  }

  selectZone(id: string | undefined): void {
    if (id !== undefined) this.table.selection.clear();
    this.zoneId.value = id;
  }

  /** Rounds a length, if snapping is on. */
  snap(length: number): number {
    const step = this.snapping.peek() ? snapSteps.translate : 0.001;
    return Number((Math.round(length / step) * step).toFixed(3));
  }

  /** An effect that lasts as long as the table. */
  effect(run: Parameters<typeof effect>[0]): void {
    this.table.closed.addEventListener("abort", effect(run));
  }
}
