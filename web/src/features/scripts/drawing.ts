import type { Texture } from "three";
import type { Piece } from "../../scene/pieces";
import type { Table } from "../../table/table";
import { flatten, type Quad, type Resources, type Sheet } from "./flatten";
import { Glyphs } from "./glyphs";
import { channelsOf } from "./marks";
import { Pictures } from "./pictures";
import { Placed } from "./placed";
import { Quads, SHAPE, SOURCE, STRIDE, TEXTURES, TINT } from "./quads";
import { type Node, sameItems } from "./tree";

/** After the pieces and the zones, and before what a headset shows. */
const RENDER_ORDER = 5;
/** Past this many, which a page of small print reaches, no more sheets are drawn. */
const MOST_QUADS = 200_000;

/** At rest, under a pointer, or pressed. */
export type State = 0 | 1 | 2;

const channels = new Map<string, number[]>();

function tint(numbers: Float32Array, at: number, color: string): void {
  if (channels.size > 10_000) channels.clear();
  if (!channels.has(color))
    channels.set(
      color,
      channelsOf(color).map((part) => part / 255),
    );
  numbers.set(channels.get(color) ?? [], at * STRIDE + TINT);
}

/** Draws all that is on pieces and zones. It takes one call, and one more for every seven images. */
export class Drawing implements Resources {
  readonly glyphs = new Glyphs();
  readonly pictures = new Pictures(() => this.redraw());
  readonly scrolled = new Map<string, number>();
  /** In the order in which they are drawn. */
  placed: Placed[] = [];

  private frames: readonly Node[] = [];
  private pieces: (Piece | undefined)[] = [];
  private sheets = new WeakMap<Node, Sheet>();
  private readonly batches: Quads[] = [];
  private stale = false;

  constructor(
    private readonly table: Table,
    private readonly stateOf: (id: string) => State,
  ) {
    table.stage.onFrame("follow", () => this.step());
    // A piece may be drawn, or left to the hand's panel, with no change to its controls.
    table.replica.on("updated", () => sameItems(this.pieces, this.piecesNow()) || this.show(this.frames));
    table.closed.addEventListener("abort", () => this.pictures.want(new Set()));
  }

  show(frames: readonly Node[]): void {
    this.frames = frames;
    this.stale = true;
    this.table.stage.wake();
  }

  /** Makes every sheet anew, because something other than its widgets has changed. */
  redraw(): void {
    this.sheets = new WeakMap();
    this.show(this.frames);
  }

  /** Gives a widget the colour of its state. */
  recolor(id: string): void {
    for (const { sheet, slots } of this.placed) {
      for (const [n, { owner, colors }] of sheet.quads.entries()) {
        const slot = slots[n];
        if (owner !== id || !slot) continue;
        tint(slot.quads.numbers, slot.at, colors[this.stateOf(id)]);
        slot.quads.changed();
        this.table.stage.invalidate();
      }
    }
  }

  private step(): boolean {
    let changed = this.stale;
    if (this.stale) this.rebuild();
    for (let n = 0; n < this.placed.length; n++) changed = this.placed[n].follow() || changed;
    return changed;
  }

  private piecesNow(): (Piece | undefined)[] {
    return this.frames.map(({ widget }) => this.table.pieces.all.get(widget.entity ?? ""));
  }

  private rebuild(): void {
    this.stale = false;
    this.pieces = this.piecesNow();
    this.placed = this.placeAll();
    // The first try drops the glyphs that are no longer shown.
    for (let larger = false; this.glyphs.full && this.glyphs.restart(larger); larger = true) {
      this.sheets = new WeakMap();
      this.placed = this.placeAll();
    }
    const images = this.placed.flatMap(({ sheet }) =>
      sheet.quads.flatMap(({ source }) => (typeof source === "object" ? [source.image] : [])),
    );
    this.pictures.want(new Set(images));
    this.fillBatches();
  }

  private placeAll(): Placed[] {
    const all: Placed[] = [];
    let quads = 0;
    for (const frame of this.frames) {
      const { entity } = frame.widget;
      const piece = this.table.pieces.all.get(entity ?? "");
      for (const node of entity && !piece ? [] : frame.children) {
        if (node.widget.type === "menu" || quads > MOST_QUADS) continue;
        const sheet = this.sheets.get(node) ?? flatten(node, this);
        this.sheets.set(node, sheet);
        quads += sheet.quads.length;
        const [placed, before] = [new Placed(sheet, frame, piece), all.at(-1)];
        // The XML of one piece is drawn in its own order, whatever its heights.
        if (node.widget.type === "element" && node.widget.after && before) placed.height = before.height;
        all.push(placed);
      }
    }
    return all.sort((a, b) => Math.round(1000 * a.height) - Math.round(1000 * b.height));
  }

  private fillBatches(): void {
    const runs = [{ textures: [this.glyphs.texture] as Texture[], quads: [] as [Quad, number][] }];
    const batch = (n: number) => {
      this.batches[n] ??= new Quads(this.table.stage.scene, RENDER_ORDER + n / 10_000);
      return this.batches[n];
    };
    for (const placed of this.placed) {
      placed.slots = placed.sheet.quads.map((quad) => {
        const { source } = quad;
        const texture = typeof source === "object" ? this.pictures.get(source.image) : this.glyphs.texture;
        if (!texture) return undefined;
        let run = runs[runs.length - 1];
        if (run.textures.length === TEXTURES && !run.textures.includes(texture)) {
          run = { textures: [this.glyphs.texture], quads: [] };
          runs.push(run);
        }
        if (!run.textures.includes(texture)) run.textures.push(texture);
        return {
          quads: batch(runs.length - 1),
          at: run.quads.push([quad, source ? run.textures.indexOf(texture) : -1]) - 1,
        };
      });
    }
    for (const spare of this.batches.splice(runs.length)) spare.dispose();
    for (const [n, { textures, quads }] of runs.entries()) {
      batch(n).resize(quads.length);
      const { numbers, textures: bound } = batch(n);
      Object.assign(bound.fill(null), textures);
      for (const [at, [{ colors, shape, owner }, source]] of quads.entries()) {
        tint(numbers, at, colors[this.stateOf(owner)]);
        numbers.set(shape, at * STRIDE + SHAPE);
        numbers[at * STRIDE + SOURCE] = source;
      }
    }
    for (const placed of this.placed) placed.write();
  }
}
