import { computed, signal } from "@preact/signals";
import { Box3, Sphere, Vector3 } from "three";
import { keyName } from "../../actions/actions";
import type { Entity } from "../../net";
import { ancestors } from "../../predict/gate";
import { removePieces, topmost } from "../../table/remove";
import type { Editor } from "./editor";
import { reparent } from "./reparent";
import { listed, type Row, rowsOf, whyNotUnder } from "./tree";

/** Rows that have been picked up. `over` is a row's id, null for the top level, or nothing for elsewhere. */
interface Lift {
  ids: string[];
  over: string | null | undefined;
  by: "pointer" | "keys";
}

/** What the hierarchy shows and does, apart from how it is drawn. */
export class TreeModel {
  readonly search = signal("");
  /** The row that the keyboard is on. */
  readonly cursor = signal<string | undefined>(undefined);
  readonly lift = signal<Lift | undefined>(undefined);
  /** Why the last drop was refused. It stays until the designer does something else in the tree. */
  readonly refused = signal<string | undefined>(undefined);
  private readonly collapsed = signal<ReadonlySet<string>>(new Set());
  /** Where a range that Shift selects begins. */
  private anchor: string | undefined;

  private order: Entity[] = [];
  private readonly all = computed(() => {
    const { table, structure } = this.editor;
    structure.value;
    this.order = listed(table.replica, (entity) => table.nameOf(entity), this.order);
    return this.order;
  });

  readonly rows = computed(() => {
    const { table } = this.editor;
    const words = this.search.value.trim().toLowerCase();
    const test = (entity: Entity) => `${table.nameOf(entity)} ${entity.prefab}`.toLowerCase().includes(words);
    return rowsOf(this.all.value, this.collapsed.value, words ? test : undefined);
  });

  /** Why the lifted rows cannot be dropped where they are, if they cannot. */
  readonly refusal = computed(() => {
    const { table } = this.editor;
    const over = this.lift.value?.over;
    table.revision.value;
    if (over === undefined) return undefined;
    return whyNotUnder(
      table.sight,
      this.lifted,
      over === null ? undefined : table.replica.entities.get(over),
    );
  });

  constructor(private readonly editor: Editor) {
    editor.effect(() => {
      editor.table.selection.ids.value;
      this.refused.value = undefined;
    });
  }

  get lifted(): Entity[] {
    return this.lift.value?.ids.flatMap((id) => this.editor.table.replica.entities.get(id) ?? []) ?? [];
  }

  indexOf(id: string | undefined): number {
    return this.rows.value.findIndex((row) => row.id === id);
  }

  expand(id: string, on: boolean): void {
    const collapsed = new Set(this.collapsed.peek());
    if (on) collapsed.delete(id);
    else collapsed.add(id);
    if (collapsed.size !== this.collapsed.peek().size) this.collapsed.value = collapsed;
  }

  /** Opens the way to a piece that was selected elsewhere, and puts the cursor on it. */
  reveal(entity: Entity): void {
    for (const { id } of ancestors(this.editor.table.replica, entity)) this.expand(id, true);
    this.cursor.value = this.anchor = entity.id;
  }

  /** Brings a piece to the middle of the view. */
  show(id: string | undefined): void {
    const { camera, pieces } = this.editor.table;
    const piece = pieces.all.get(id ?? "");
    if (!piece) return;
    const around = new Sphere(new Vector3(...piece.world.position), 1.25 * piece.radius + 1);
    camera.frame(around.getBoundingBox(new Box3()), camera.yaw);
    camera.steered = true;
  }

  choose(id: string, keys: Pick<MouseEvent, "ctrlKey" | "metaKey" | "shiftKey">): void {
    const { selection } = this.editor.table;
    const [from, to] = [this.indexOf(this.anchor), this.indexOf(id)];
    this.cursor.value = id;
    if (keys.shiftKey && from >= 0) {
      const range = this.rows.value.slice(Math.min(from, to), Math.max(from, to) + 1);
      selection.set(range.filter(({ matches }) => matches).map((row) => row.id));
      return;
    }
    this.anchor = id;
    if (keys.ctrlKey || keys.metaKey) selection.toggle(id);
    else selection.set([id]);
  }

  /** Picks up a row, and the rest of the selection if it is part of that. */
  pickUp(id: string, by: Lift["by"]): void {
    const { replica, selection } = this.editor.table;
    const ids = topmost(replica, selection.or(replica.entities.get(id))).map((entity) => entity.id);
    this.refused.value = undefined;
    this.lift.value = { ids, over: undefined, by };
  }

  /** Picks up the selection for the keyboard, or with none the row that the cursor is on. */
  cut(): void {
    const id = this.editor.table.selection.entities[0]?.id ?? this.cursor.peek();
    if (id !== undefined) this.pickUp(id, "keys");
  }

  carryOver(over: Lift["over"]): void {
    const lift = this.lift.peek();
    if (lift && lift.over !== over) this.lift.value = { ...lift, over };
  }

  /** Reparents the lifted rows, unless their target is refused. The keyboard then keeps hold of them. */
  drop(): void {
    const { table } = this.editor;
    const lift = this.lift.peek();
    if (lift?.over !== undefined && !this.refusal.peek()) {
      if (lift.over !== null) this.expand(lift.over, true);
      void reparent(
        table,
        this.lifted,
        lift.over === null ? undefined : table.replica.entities.get(lift.over),
      );
      table.selection.set(lift.ids);
    } else if (lift?.by === "keys") return;
    else this.refused.value = this.refusal.peek();
    this.lift.value = undefined;
  }

  /** Reports whether the key was the tree's. */
  key(event: KeyboardEvent): boolean {
    const { table } = this.editor;
    const rows = this.rows.value;
    const at = this.indexOf(this.cursor.peek());
    const row: Row | undefined = rows[at];
    const parent = row && table.replica.entities.get(row.id)?.parent;
    const to = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      PageDown: at + 10,
      PageUp: at - 10,
      Home: 0,
      End: rows.length,
      ArrowRight: row?.children && row.expanded ? at + 1 : undefined,
      ArrowLeft: parent === undefined || (row.children && row.expanded) ? undefined : this.indexOf(parent),
    }[event.key];
    const next = to === undefined ? undefined : rows[Math.max(0, Math.min(rows.length - 1, to))];
    if (next) {
      if (this.lift.peek() || event.ctrlKey || event.metaKey) this.cursor.value = next.id;
      else this.choose(next.id, event);
      this.carryOver(next.id);
      return true;
    }
    const dropOn = (over: string | null) => {
      this.carryOver(over);
      this.drop();
    };
    const commands: Record<string, (() => void) | undefined> = {
      ArrowRight: () => row && this.expand(row.id, true),
      ArrowLeft: () => row && this.expand(row.id, false),
      Space: () => row && table.selection.toggle(row.id),
      Enter: () => row && (this.lift.peek() ? dropOn(row.id) : this.choose(row.id, event)),
      F: () => this.show(row?.id),
      "Ctrl+A": () => table.selection.set(rows.filter(({ matches }) => matches).map(({ id }) => id)),
      "Ctrl+X": () => this.cut(),
      "Ctrl+V": () => row && dropOn(row.id),
      "Ctrl+Shift+V": () => dropOn(null),
      Delete: () => void removePieces(table, table.selection.entities),
      Escape:
        this.lift.peek() &&
        (() => {
          this.lift.value = undefined;
        }),
    };
    const command = commands[keyName(event)];
    command?.();
    return command !== undefined;
  }
}
