import { effect, untracked } from "@preact/signals";
import { Euler, Vector3 } from "three";
import { t } from "../../language";
import type { Entity } from "../../net";
import type { Page } from "../../table/side";
import type { Context } from "./context";
import { Lectern } from "./lectern";
import { INK, LINE, Panel } from "./panel";

/** Makes a page as it is now, or nothing once it is out of date. */
export type PageSource = () => Page | undefined;

// In pixels.
const width = 1024;
const height = 900;
const margin = 24;
const gap = 12;
const row = 84;
const inner = width - 2 * margin;
const top = margin + 2 * (row + gap);
const room = height - margin - top;

/** The menu that floats in front of the player. */
export class Menu {
  readonly panel = new Panel(width, height);
  readonly lectern = new Lectern(
    (label, place) => this.choose(label, place),
    () => this.close(),
  );
  /** The id of the piece whose menu was opened last. */
  subject: string | undefined;

  private tab = t("View");
  private source: PageSource | undefined;
  private left: (() => void) | undefined;
  private unfollow: (() => void) | undefined;
  private leaf = 0;
  private reading: string | undefined;
  private drawn = "";

  constructor(
    private readonly headset: Context,
    private readonly tabs: Record<string, PageSource>,
  ) {}

  openFor(picked: Entity): void {
    this.subject = picked.id;
    this.close();
    this.showTab(t("Piece"));
  }

  toggle(): void {
    if (this.source) this.close();
    else this.showTab(this.tab === t("Piece") ? t("View") : this.tab);
  }

  showTab(name: string): void {
    this.tab = name;
    this.show(this.tabs[name]);
  }

  /** `left` is told when the player goes to another page, or closes the menu. */
  show(source: PageSource, left?: () => void): void {
    if (!this.source) this.place();
    this.left?.();
    this.left = left;
    this.source = source;
    this.leaf = 0;
    this.unfollow?.();
    this.unfollow = effect(() => {
      source();
      untracked(() => this.refresh());
    });
  }

  close(): void {
    this.left?.();
    this.left = undefined;
    this.source = undefined;
    this.unfollow?.();
    this.refresh();
  }

  /** Draws the page again if it has changed. */
  refresh(): void {
    const page = this.source?.();
    if (!page) this.source = undefined;
    if (page?.id !== this.reading) [this.reading, this.leaf] = [page?.id, 0];
    this.panel.visible = page !== undefined && !page.picture;
    this.lectern.show(page?.picture && page);
    const { table } = this.headset;
    const lit = page && this.source === this.tabs[t("Piece")] && this.subject;
    table.outlines.set("menu", new Map(lit ? [[lit, INK.brass]] : []));
    const key = JSON.stringify([page, this.tab, this.leaf, this.subject]);
    if (page && !page.picture && key !== this.drawn) this.draw(page);
    this.drawn = key;
  }

  private place(): void {
    const { head, headYaw } = this.headset.rig;
    for (const [panel, metres] of [
      [this.panel, 0.6],
      [this.lectern.panel, 0.8],
    ] as const) {
      panel.quaternion.setFromEuler(new Euler(-0.15, headYaw, 0, "YXZ"));
      panel.position.copy(head.position).add(new Vector3(0, 0, -metres).applyQuaternion(panel.quaternion));
    }
  }

  private draw({ title, text = [], latest, items = [] }: Page): void {
    const { panel } = this;
    const lines = text.flatMap((paragraph) => panel.wrap(paragraph, inner));
    // Text that shares the page with buttons leaves them two rows at least.
    const mostLines = Math.floor((items.length > 0 ? room - 2 * (row + gap) : room) / LINE);
    const textHeight = Math.min(lines.length, mostLines) * LINE + (lines.length > 0 ? gap : 0);
    const mostItems = 2 * Math.max(1, Math.floor((room - textHeight + gap) / (row + gap)));
    const leaves = Math.max(1, Math.ceil(lines.length / mostLines), Math.ceil(items.length / mostItems));
    const leaf = Math.min(this.leaf, leaves - 1);
    const part = <T>(all: T[], most: number) =>
      all.length <= most ? all : all.slice(leaf * most, (leaf + 1) * most);
    const shownLines = latest ? part(lines.toReversed(), mostLines).reverse() : part(lines, mostLines);
    const shownItems = part(items, mostItems);

    const rows = Math.ceil((leaves > 1 ? Math.min(items.length, mostItems) : shownItems.length) / 2);
    panel.begin(Math.min(height, top + textHeight + rows * (row + gap) + margin - gap));
    this.drawTabs();
    panel.write(title, [margin, top - row - gap, inner - (leaves > 1 ? 330 : 0), row], INK.brass);
    if (leaves > 1) this.drawLeaves(leaf, leaves);
    for (const [n, line] of shownLines.entries()) panel.write(line, [margin, top + n * LINE, inner, LINE]);
    const half = (inner - gap) / 2;
    for (const [n, item] of shownItems.entries()) {
      const y = top + textHeight + Math.floor(n / 2) * (row + gap);
      panel.button({ ...item, run: () => this.choose(item.label, leaf * mostItems + n) }, [
        margin + (n % 2) * (half + gap),
        y,
        half,
        row,
      ]);
    }
  }

  /** Runs an item of the page as it is now, since the one that was drawn may name older records. */
  private choose(label: string, place: number): void {
    const items = this.source?.()?.items ?? [];
    const item = items[place]?.label === label ? items[place] : items.find((each) => each.label === label);
    item?.run();
    // An open menu would end the tool that the item has taken up.
    if (this.headset.table.pointer.tool.peek()) this.close();
    else this.refresh();
  }

  private drawTabs(): void {
    const names = Object.keys(this.tabs);
    // A longer name gets a wider tab.
    const shareOf = (name: string) => name.length + 2;
    const unit = (inner - row) / names.reduce((sum, name) => sum + shareOf(name), 0);
    let left = margin;
    for (const label of names) {
      const step = unit * shareOf(label);
      const tab = { label, on: this.source === this.tabs[label], run: () => this.showTab(label) };
      this.panel.button(tab, [left, margin, step - gap, row]);
      left += step;
    }
    this.panel.button({ label: "×", run: () => this.close() }, [width - margin - row, margin, row, row]);
  }

  private drawLeaves(leaf: number, leaves: number): void {
    const y = top - row - gap;
    const right = width - margin;
    const turn = (label: string, by: number) => ({
      label,
      run: () => {
        this.leaf = (leaf + by + leaves) % leaves;
        this.refresh();
      },
    });
    this.panel.button(turn("‹", -1), [right - 2 * row - 140, y, row, row]);
    this.panel.write(`${leaf + 1} / ${leaves}`, [right - row - 140, y, 140, row], INK.muted, "center");
    this.panel.button(turn("›", 1), [right - row, y, row, row]);
  }
}
