import { effect, signal } from "@preact/signals";
import { keepRoom, keptRoom } from "../../rooms/kept";
import { album } from "./album";
import type { Title } from "./shelf";
import { Unreadable, unreachable, type Volume } from "./volume";

const MOST_BOOKMARKS = 50;

function bookmarks(room: string): [key: string, page: number][] {
  const kept = keptRoom(room)?.bookmarks;
  return Array.isArray(kept) ? kept.filter((mark) => Array.isArray(mark) && Number.isInteger(mark[1])) : [];
}

/** One book while it is open. The panel and a headset share it, and so its page. */
export class Reading {
  /** Neither is set while the book is being opened. */
  readonly state = signal<{ volume?: Volume; problem?: Unreadable }>({});
  /** The page that the player is at, which this browser remembers. */
  readonly page = signal(0);
  private attempt = new AbortController();
  private password: string | undefined;
  private readonly stop: () => void;

  constructor(
    room: string,
    readonly title: Title,
  ) {
    const { key } = title;
    this.page.value = Math.max(0, bookmarks(room).find(([marked]) => marked === key)?.[1] ?? 0);
    this.stop = effect(() => {
      const others = bookmarks(room).filter(([marked]) => marked !== key);
      if (this.page.value > 0) others.push([key, this.page.value]);
      keepRoom(room, { bookmarks: others.slice(-MOST_BOOKMARKS) });
    });
    void this.open();
  }

  /** Opens it anew. */
  async open(password = this.password): Promise<void> {
    this.attempt.abort();
    const attempt = new AbortController();
    this.attempt = attempt;
    this.password = password;
    this.state.value = {};
    const { signal } = attempt;
    const lost = (error: unknown) => {
      if (signal.aborted) return;
      attempt.abort();
      this.state.value = { problem: error instanceof Unreadable ? error : unreachable() };
    };
    try {
      const { pdf, images = [] } = this.title.book;
      const volume = pdf
        ? await (await import("./pdf")).openPDF(pdf, { password, signal, lost })
        : album(images);
      if (signal.aborted) return;
      this.page.value = Math.min(this.page.peek(), volume.pages - 1);
      this.state.value = { volume };
    } catch (error) {
      lost(error);
    }
  }

  /** Goes to a page, or to the nearest that there is. */
  turnTo(page: number | undefined): void {
    const { volume } = this.state.peek();
    if (volume && page !== undefined && Number.isInteger(page))
      this.page.value = Math.max(0, Math.min(page, volume.pages - 1));
  }

  close(): void {
    this.stop();
    this.attempt.abort();
  }
}
