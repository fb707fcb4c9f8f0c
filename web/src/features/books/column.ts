/** The space between pages, in page widths. */
const GAP = 0.016;

/** Where pages lie in one column, in page widths. One that has not been measured is taken to be like the first that was. */
export class Column {
  private readonly tops = [0];
  private readonly usual: number;

  constructor(
    private readonly pages: number,
    private readonly aspects: ReadonlyMap<number, number>,
  ) {
    this.usual = aspects.values().next().value ?? Math.SQRT2;
    for (let page = 0; page < pages; page++) this.tops.push(this.tops[page] + this.aspect(page) + GAP);
  }

  get height(): number {
    return this.tops[this.pages] - GAP;
  }

  /** A page of a freak shape is shown squeezed, or it could be too long to scroll or too thin to count. */
  aspect(page: number): number {
    return Math.max(0.05, Math.min(this.aspects.get(page) ?? this.usual, 20));
  }

  /** How far down a place is. Its whole part is a page, and its fraction the way to the next. */
  depthOf(place: number): number {
    const page = this.within(Math.floor(place));
    return this.tops[page] + (place - page) * (this.aspect(page) + GAP);
  }

  placeAt(depth: number): number {
    const page = this.pageAt(depth);
    return page + (depth - this.tops[page]) / (this.aspect(page) + GAP);
  }

  pageAt(depth: number): number {
    return this.within(this.tops.findLastIndex((top) => top <= depth));
  }

  private within(page: number): number {
    return Math.max(0, Math.min(page, this.pages - 1));
  }
}
