import { computed, signal } from "@preact/signals";
import { MAX_TEMPLATE_LAYERS, type Template, type TemplateLayer } from "../../net";

export type Box = TemplateLayer["box"];

/** Millimetres are kept to a hundredth, so that a template stays short. */
export const tidy = (length: number) => Math.round(length * 100) / 100;

/** Lays a template out on a card of another size. Badges keep their shape, and so do icons. */
export function resized(template: Template, size: Template["size"]): Template {
  const [across, down] = [size[0] / template.size[0], size[1] / template.size[1]];
  const even = Math.sqrt(across * down);
  const layers = template.layers.map((layer): TemplateLayer => {
    const [x, y, width, height] = layer.box;
    const keepsShape = layer.whole || !["box", "banner"].includes(layer.shape ?? "box");
    const [wide, high] = keepsShape ? [width * even, height * even] : [width * across, height * down];
    const [left, top] = [(x + width / 2) * across - wide / 2, (y + height / 2) * down - high / 2];
    const points = layer.points && Math.min(tidy(layer.points * even), 144);
    return { ...layer, points, box: bounded([left, top, wide, high], size) };
  });
  return { ...template, size, layers };
}

/** Keeps some of a box on the card. */
export function bounded([x, y, width, height]: Box, size: Template["size"]): Box {
  const between = (low: number, value: number, high: number) => tidy(Math.min(Math.max(value, low), high));
  const [wide, high] = [between(1, width, 2 * size[0]), between(1, height, 2 * size[1])];
  const start = (value: number, length: number, side: number) =>
    between(Math.max(1 - length, -side), value, side - 1);
  return [start(x, wide, size[0]), start(y, high, size[1]), wide, high];
}

/** A template while it is edited, with its own undo. */
export class Draft {
  private readonly history = signal<{ versions: Template[]; at: number }>({ versions: [], at: 0 });
  /** Changes in a row with one name, such as those of a drag, are one step. */
  private run: string | undefined;
  readonly template = computed(() => this.history.value.versions[this.history.value.at]);
  readonly canUndo = computed(() => this.history.value.at > 0);
  readonly canRedo = computed(() => this.history.value.at + 1 < this.history.value.versions.length);
  /** The place of the selected layer. */
  readonly selected = signal<number | undefined>(undefined);
  readonly layer = computed(() => this.template.value.layers.at(this.selected.value ?? MAX_TEMPLATE_LAYERS));

  constructor(first: Template) {
    this.history.value = { versions: [first], at: 0 };
  }

  change(changes: Partial<Template>, run?: string): void {
    const { versions, at } = this.history.value;
    const kept = versions.slice(0, run !== undefined && run === this.run ? at : at + 1);
    this.history.value = { versions: [...kept, { ...versions[at], ...changes }], at: kept.length };
    this.run = run;
  }

  /** Goes back or forward through the steps. */
  travel(by: -1 | 1): void {
    const { versions, at } = this.history.value;
    if (versions[at + by]) this.history.value = { versions, at: at + by };
    this.run = undefined;
  }

  changeLayer(changes: Partial<TemplateLayer>, run = Object.keys(changes).join()): void {
    const [{ layers, size }, at, layer] = [this.template.value, this.selected.value, this.layer.value];
    if (at === undefined || !layer) return;
    const box = bounded(changes.box ?? layer.box, size);
    this.change({ layers: layers.with(at, { ...layer, ...changes, box }) }, `${at} ${run}`);
  }

  add(layer: TemplateLayer): void {
    const { layers, size } = this.template.value;
    if (layers.length >= MAX_TEMPLATE_LAYERS) return;
    this.change({ layers: [...layers, { ...layer, box: bounded(layer.box, size) }] });
    this.selected.value = layers.length;
  }

  remove(): void {
    const { layers } = this.template.value;
    if (!this.layer.value || layers.length === 1) return;
    this.change({ layers: layers.filter((_, i) => i !== this.selected.value) });
    this.selected.value = undefined;
  }

  /** Moves the selected layer towards the front or the back. */
  restack(by: -1 | 1): void {
    const [{ layers }, at] = [this.template.value, this.selected.value];
    if (at === undefined || !layers[at] || !layers[at + by]) return;
    this.change({ layers: layers.with(at, layers[at + by]).with(at + by, layers[at]) });
    this.selected.value = at + by;
  }
}
