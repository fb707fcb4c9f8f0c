import { batch, computed, signal } from "@preact/signals";
import { Column } from "./column";
import type { Reading } from "./reading";
import type { Hit } from "./search";

/** CSS pixels around the column, and below it for the bar that floats there. */
const MARGIN = 8;
const BELOW = 64;
const MOST_ZOOM = 6;

/** A point of the book, and where it is in the scroller, in CSS pixels. */
interface Anchor {
  across: number;
  place: number;
  x: number;
  y: number;
}

/** The part of a book that a scrolling element shows. It stays on its point while sizes change. */
export class Viewport {
  /** At 1 a page is as wide as the panel. */
  readonly zoom = signal(1);
  private readonly size = signal({ width: 0, height: 0 });
  private readonly aspects = signal<ReadonlyMap<number, number>>(new Map());
  readonly column = computed(() => new Column(this.pages, this.aspects.value));
  /** Of a page, in CSS pixels. */
  readonly width = computed(() => Math.round(this.fullWidth * this.zoom.value));
  /** The first and last pages to draw. */
  readonly first = signal(0);
  readonly last = signal(-1);
  /** The column's place in the scroller's content, and the size of that. */
  readonly frame = computed(() => {
    const [{ width, height }, across] = [this.size.value, this.width.value];
    const down = this.column.value.height * across;
    const left = Math.max(MARGIN, (width - across) / 2);
    const top = Math.max(MARGIN, (height - BELOW - down) / 2);
    return { left, top, width: left + across + MARGIN, height: Math.floor(top + down + BELOW) };
  });

  private element: HTMLElement | undefined;
  private anchor: Anchor;
  /** Where this last put the scroller, which tells its own scrolling from the player's. */
  private placed = { left: 0, top: 0 };
  /** The page that this last went to or told of. */
  private page: number;

  constructor(
    private readonly reading: Reading,
    private readonly pages: number,
  ) {
    this.page = reading.page.peek();
    this.anchor = { across: 0, x: MARGIN, place: this.page, y: MARGIN };
  }

  private get fullWidth(): number {
    return Math.max(0, this.size.value.width - 2 * MARGIN);
  }

  /** The zoom at which the current page just fits. */
  private get wholeZoom(): number {
    const height = this.size.value.height - MARGIN - BELOW;
    return Math.max(0.1, Math.min(1, height / (this.fullWidth * this.column.value.aspect(this.page))));
  }

  /** Follows an element until the returned function is called. */
  attach(element: HTMLElement): () => void {
    this.element = element;
    const measure = () => {
      if (element.clientWidth > 0)
        this.size.value = { width: element.clientWidth, height: element.clientHeight };
    };
    // Measuring in the observer's own turn would lay the page out twice in a frame.
    const observer = new ResizeObserver(() => setTimeout(measure));
    observer.observe(element);
    measure();
    const stop = this.reading.page.subscribe((page) => page === this.page || this.goTo(page));
    return () => {
      observer.disconnect();
      stop();
    };
  }

  measured(page: number, aspect: number): void {
    if (this.aspects.peek().get(page) === aspect) return;
    batch(() => {
      this.aspects.value = new Map(this.aspects.peek()).set(page, aspect);
      if (this.pages === 1) this.zoom.value = this.wholeZoom;
    });
  }

  /** Scrolls to the anchor. Call it after each change of the layout. */
  settle(): void {
    const { element, anchor } = this;
    if (!element) return;
    const [{ left, top }, width] = [this.frame.peek(), this.width.peek()];
    element.scrollTo(
      left + anchor.across * width - anchor.x,
      top + this.column.peek().depthOf(anchor.place) * width - anchor.y,
    );
    this.placed = { left: element.scrollLeft, top: element.scrollTop };
    this.cull();
  }

  scrolled(): void {
    const { element, placed } = this;
    if (!element || (element.scrollLeft === placed.left && element.scrollTop === placed.top)) return;
    this.placed = { left: element.scrollLeft, top: element.scrollTop };
    const { clientHeight, scrollTop, scrollHeight } = element;
    this.anchor = this.anchorAt(MARGIN, MARGIN);
    const atEnd = scrollTop > 0 && scrollTop + clientHeight >= scrollHeight - 1;
    // Several pages may be in sight, so the line that decides is never more than half a page down.
    const line = Math.min(clientHeight / 3, (this.column.peek().aspect(this.page) * this.width.peek()) / 2);
    this.tell(atEnd ? this.pages - 1 : this.column.peek().pageAt(this.depthAt(line)));
    this.cull();
  }

  /** Zooms by a factor about a point of the scroller, or else its middle, and moves that point by `shift`. */
  zoomBy(factor: number, at?: { x: number; y: number }, shift = { x: 0, y: 0 }): void {
    const { width, height } = this.size.peek();
    const { x, y } = at ?? { x: width / 2, y: height / 2 };
    this.anchor = { ...this.anchorAt(x, y), x: x + shift.x, y: y + shift.y };
    const before = this.width.peek();
    const least = Math.min(this.wholeZoom, 0.5);
    this.zoom.value = Math.max(least, Math.min(this.zoom.peek() * factor, MOST_ZOOM));
    if (this.width.peek() === before) this.settle();
  }

  /** Fits a page's width, or if that is so already, the whole page. */
  fit(): void {
    this.zoom.value = this.zoom.peek() === 1 ? this.wholeZoom : 1;
    this.goTo(this.page);
  }

  reveal({ page, x, y }: Hit): void {
    const { width, height } = this.size.peek();
    const column = this.column.peek();
    this.anchor = { across: x, x: width / 3, place: page + y / column.aspect(page), y: height / 3 };
    this.tell(page);
    this.settle();
  }

  private goTo(page: number): void {
    this.page = page;
    this.anchor = { ...this.anchor, place: page, y: MARGIN };
    this.settle();
  }

  private tell(page: number): void {
    this.page = page;
    this.reading.turnTo(page);
  }

  private depthAt(y: number): number {
    return ((this.element?.scrollTop ?? 0) + y - this.frame.peek().top) / this.width.peek();
  }

  private anchorAt(x: number, y: number): Anchor {
    const across = ((this.element?.scrollLeft ?? 0) + x - this.frame.peek().left) / this.width.peek();
    return { across, place: this.column.peek().placeAt(this.depthAt(y)), x, y };
  }

  private cull(): void {
    const { height } = this.size.peek();
    if (this.width.peek() === 0) return;
    batch(() => {
      this.first.value = this.column.peek().pageAt(this.depthAt(-height / 2));
      this.last.value = this.column.peek().pageAt(this.depthAt(1.75 * height));
    });
  }
}
