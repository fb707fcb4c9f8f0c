/** A grid of equal cells in one texture. */
export interface Page {
  /** The pixels of a cell. */
  readonly size: readonly [number, number];
  readonly columns: number;
  readonly rows: number;
  readonly taken: Set<number>;
  /** Whether every cell has been taken at some time. */
  filled: boolean;
  /** A page that is closing takes no more pictures, and those that it has should move. */
  closing: boolean;
}

export interface Slot {
  readonly page: Page;
  /** Cells run along rows from the top left. */
  readonly cell: number;
}

/** A page is sent to the GPU whole for each new picture, so it stays this small. */
const SIDE = 2048;

const free = ({ columns, rows, taken }: Page) => columns * rows - taken.size;
const sum = (pages: Page[], of: (page: Page) => number) => pages.reduce((total, page) => total + of(page), 0);
const emptyTexels = (page: Page) => free(page) * page.size[0] * page.size[1];

/** Gives pictures of one size cells on shared pages, since pieces that share a texture are one draw call. */
export class Shelves {
  readonly pages = new Set<Page>();

  /**
   * A new page has three cells for each picture of its size so far, while `reserve` texels cover the cells
   * to come, and otherwise one for every eight.
   */
  take(size: readonly [number, number], reserve: number): Slot {
    const alike = this.open(size);
    let [page] = alike.filter(free).sort((a, b) => free(a) - free(b));
    if (!page) {
      const unfilled = [...this.pages].filter(({ filled }) => !filled);
      const affordable = 1 + Math.floor((reserve - sum(unfilled, emptyTexels)) / (size[0] * size[1]));
      const held = sum(alike, ({ taken }) => taken.size);
      const cells = Math.max(held / 8, Math.min(3 * held, affordable));
      const along = (wanted: number, pixels: number) =>
        Math.max(1, Math.floor(Math.min(wanted, SIDE / pixels)));
      const columns = along(cells, size[0]);
      const rows = along(cells / columns, size[1]);
      page = { size, columns, rows, taken: new Set(), filled: false, closing: false };
      this.pages.add(page);
    }
    let cell = 0;
    while (page.taken.has(cell)) cell++;
    page.taken.add(cell);
    page.filled ||= free(page) === 0;
    return { page, cell };
  }

  /** A page goes with its last picture. */
  release({ page, cell }: Slot): void {
    page.taken.delete(cell);
    if (page.taken.size === 0) this.pages.delete(page);
  }

  /** The texels of the cells that hold no picture. */
  empty(): number {
    return sum([...this.pages], emptyTexels);
  }

  /** Starts to close the emptiest page whose pictures fit on the others, unless one is closing. */
  tighten(): void {
    const pages = [...this.pages].sort((a, b) => a.taken.size - b.taken.size);
    if (pages.some(({ closing }) => closing)) return;
    const spare = pages.find((page) => sum(this.open(page.size), free) - free(page) >= page.taken.size);
    if (spare) spare.closing = true;
  }

  private open([width, height]: readonly [number, number]): Page[] {
    return [...this.pages].filter(({ size, closing }) => !closing && size[0] === width && size[1] === height);
  }
}
