import { MathUtils } from "three";
import { t } from "../../language";
import type { Item, Page } from "../../table/side";
import { type Box, INK, Panel } from "./panel";

// In pixels.
const width = 1600;
const height = 1900;
const margin = 24;
const gap = 12;
const row = 96;
const inner = width - 2 * margin;
const frame: Box = [margin, margin + row + gap, inner, height - 2 * margin - 3 * (row + gap)];

const zooms = [1, 1.5, 2.25, 3.4];

/** Shows a page that has a picture, in place of the menu and about twice as wide. */
export class Lectern {
  readonly panel = new Panel(width, height);

  private page: Page | undefined;
  private level = 0;
  /** How far the view has gone across and down the part of the picture that does not fit, from 0 to 1. */
  private pan = { x: 0.5, y: 0 };

  constructor(
    private readonly choose: (label: string, place: number) => void,
    private readonly close: () => void,
  ) {}

  show(page: Page | undefined): void {
    const before = this.page;
    this.page = page;
    this.panel.visible = page !== undefined;
    const turned = page?.picture?.canvas !== before?.picture?.canvas;
    if (turned) this.pan.y = 0;
    if (turned || JSON.stringify(page) !== JSON.stringify(before)) this.draw();
  }

  private draw(): void {
    const { panel, page } = this;
    if (!page?.picture) return;
    const { canvas, note } = page.picture;
    panel.begin();
    panel.write(page.title, [margin + gap, margin, inner - row - 2 * gap, row], INK.brass);
    panel.button({ label: "×", run: this.close }, [width - margin - row, margin, row, row]);
    if (canvas) this.drawPicture(canvas);
    else panel.write(note, frame, INK.muted, "center");

    const items = (page.items ?? []).map((item, n) => ({ ...item, run: () => this.choose(item.label, n) }));
    this.drawRow(items, height - margin - 2 * row - gap);
    this.drawRow(this.controls(), height - margin - row);
  }

  private drawPicture(canvas: HTMLCanvasElement): void {
    const [left, top, across, down] = frame;
    const scale = Math.min(across / canvas.width, down / canvas.height) * zooms[this.level];
    const [wide, high] = [canvas.width * scale, canvas.height * scale];
    const x = left + (across - wide) * (wide > across ? this.pan.x : 0.5);
    const y = top + (down - high) * (high > down ? this.pan.y : 0.5);
    this.panel.print(canvas, [x, y, wide, high], frame);
  }

  private controls(): Item[] {
    const control = (label: string, change: () => void) => ({
      label,
      run: () => {
        change();
        this.draw();
      },
    });
    const zoom = (by: number) => () => {
      this.level = MathUtils.clamp(this.level + by, 0, zooms.length - 1);
    };
    // A step is at most three quarters of the frame.
    const step = 0.75 / (zooms[this.level] - 1);
    const move = (axis: "x" | "y", by: number) => () => {
      if (this.level > 0) this.pan[axis] = MathUtils.clamp(this.pan[axis] + by * Math.min(step, 0.5), 0, 1);
    };
    return [
      control(t("Smaller"), zoom(-1)),
      control(t("Larger"), zoom(1)),
      control("←", move("x", -1)),
      control("↑", move("y", -1)),
      control("↓", move("y", 1)),
      control("→", move("x", 1)),
    ];
  }

  private drawRow(items: Item[], top: number): void {
    const step = (inner + gap) / items.length;
    for (const [n, item] of items.entries())
      this.panel.button(item, [margin + n * step, top, step - gap, row]);
  }
}
