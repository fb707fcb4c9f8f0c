import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { IconShape } from "../widgets/icon";
import { preference, setPreference } from "../widgets/storage";

/** A button on a page in a headset. */
export interface Item {
  label: string;
  run(): unknown;
  /** Marks the choice that holds now. */
  on?: boolean;
  danger?: boolean;
  /** A dot of this colour comes first. */
  swatch?: string;
}

/** What a headset shows in place of a panel. */
export interface Page {
  title: string;
  /** Names what is read. Once it changes, the reader is back at the start of the text. */
  id?: string;
  text?: string[];
  /** Shows the end of the text first. */
  latest?: boolean;
  items?: Item[];
  /** Is shown large, in place of the text, with the items in one row. The note stands in while there is no canvas. */
  picture?: { canvas?: HTMLCanvasElement; note: string };
}

/** One subject of the side panel. */
export interface Tab {
  name: string;
  icon: IconShape;
  /** Its place among the tabs, from 0 to 100. */
  order: number;
  View: ComponentType;
  /** Whether it is offered; always, by default. */
  offered?: ReadonlySignal<boolean>;
  /** How many new things it has. */
  unread?: ReadonlySignal<number>;
  /** It needs most of the window, as a book does. */
  wide?: boolean;
  /** Makes its page for a headset, which otherwise leaves the tab out. The page follows the signals that this reads. */
  inHeadset?(): Page;
}

/** Where the open panel does not cover the game. */
export const hasRoom = () => matchMedia("(min-width: 56.01rem)").matches;

/** The one panel beside the table. It shows a tab at a time, or is closed. */
export class Side {
  private readonly all = signal<readonly Tab[]>([]);
  private readonly wanted = signal(hasRoom() ? preference("side") : undefined);
  readonly tabs = computed(() => this.all.value.filter(({ offered }) => offered?.value ?? true));
  readonly shown = computed(() => this.tabs.value.find(({ name }) => name === this.wanted.value));
  /** Counts the requests to open it, after each of which a tab may take the focus. */
  readonly requests = signal(0);

  add(tab: Tab): void {
    this.all.value = [...this.all.peek(), tab].sort((a, b) => a.order - b.order);
  }

  open(name: string): void {
    this.show(name);
    this.requests.value++;
  }

  close(): void {
    this.show(undefined);
  }

  /** Closes the panel if it covers the game. */
  makeWay(): void {
    if (!hasRoom()) this.close();
  }

  private show(name: string | undefined): void {
    this.wanted.value = name;
    if (hasRoom()) setPreference("side", this.shown.peek()?.wide ? undefined : name);
  }
}
