import { batch, signal } from "@preact/signals";
import { matches } from "./matching";
import type { Run, Volume } from "./volume";

const MOST_HITS = 2000;
/** Pages whose text is asked for at once, so that a slow link is not idle between them. */
const AHEAD = 6;

export interface Hit {
  page: number;
  /** Its place among the page's matches. */
  nth: number;
  /** Where it starts on the page. */
  x: number;
  y: number;
}

/** Looks for a phrase in one book. */
export class Search {
  readonly phrase = signal("");
  /** In the book's order. */
  readonly hits = signal<readonly Hit[]>([]);
  readonly current = signal<Hit | undefined>(undefined);
  readonly progress = signal<"searching" | "done" | "tooMany" | "noText">("done");
  private readonly texts = new Map<number, Promise<Run[]>>();
  private work = new AbortController();

  constructor(private readonly volume: Volume) {}

  /** A page whose text cannot be read has none. */
  runs(page: number): Promise<Run[]> {
    const runs =
      this.texts.get(page) ??
      this.volume
        .leaf(page)
        .then((leaf) => leaf.runs())
        .catch(() => []);
    this.texts.set(page, runs);
    return runs;
  }

  /** Searches from a page to the end and on from the start, and shows the first hit as soon as it has one. */
  async find(phrase: string, from: number): Promise<void> {
    this.clear();
    if (!phrase.trim()) return;
    const { signal } = this.work;
    const { pages } = this.volume;
    this.phrase.value = phrase;
    this.progress.value = "searching";
    let anyText = false;
    for (let n = 0; n < pages && this.hits.peek().length < MOST_HITS; n++) {
      const page = (from + n) % pages;
      const [runs] = Array.from({ length: AHEAD }, (_, ahead) => this.runs((page + ahead) % pages));
      const text = await runs;
      if (signal.aborted) return;
      anyText ||= text.length > 0;
      const found = matches(text, phrase).map(([span], nth) => {
        const { x, y, length, text: letters } = text[span.run];
        return { page, nth, x: x + (length * span.from) / letters.length, y };
      });
      if (found.length === 0) continue;
      this.hits.value = [...this.hits.peek(), ...found].sort((a, b) => a.page - b.page);
      this.current.value ??= found[0];
    }
    this.progress.value = this.hits.peek().length >= MOST_HITS ? "tooMany" : anyText ? "done" : "noText";
  }

  step(by: 1 | -1): void {
    const [hits, current] = [this.hits.peek(), this.current.peek()];
    if (current) this.current.value = hits.at((hits.indexOf(current) + by) % hits.length);
  }

  clear(): void {
    this.work.abort();
    this.work = new AbortController();
    batch(() => {
      this.phrase.value = "";
      this.hits.value = [];
      this.current.value = undefined;
      this.progress.value = "done";
    });
  }
}
