import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { t } from "../../language";
import type { LogLine } from "../../net";
import type { Table } from "../../table/table";
import { type Recent, type Topic, withRecent } from "./lines";

/** What the chat shows. It outlasts the panel's being closed. */
export class Talk {
  readonly open: ReadonlySignal<boolean>;
  readonly lines = signal<readonly LogLine[]>([]);
  readonly recent = signal<readonly Recent[]>([]);
  readonly unread = signal(0);
  readonly draft = signal("");
  /** Who is spoken to: "" for everyone, "team", or a player's id. */
  readonly to = signal("");
  readonly topic = signal<Topic>("Everything");
  readonly search = signal("");
  private timer = 0;

  constructor({ replica, client, closed, side }: Table) {
    this.open = computed(() => side.shown.value?.name === t("Chat"));
    const follow = () => {
      const [known, { log }] = [this.lines.peek(), replica];
      if (known.length !== log.length || known.at(-1) !== log.at(-1)) this.lines.value = [...log];
    };
    follow();
    replica.on("updated", follow);
    replica.on("log", (line) => {
      this.showRecent(withRecent(this.recent.peek(), line, performance.now()));
      if (line.chat && line.player !== client.playerId && !this.open.peek()) this.unread.value++;
    });
    effect(() => {
      if (!this.open.value) return;
      // A filter from earlier would hide the messages that the player has come to read.
      if (this.unread.peek() > 0) this.showAll();
      this.unread.value = 0;
    });
    closed.addEventListener("abort", () => clearTimeout(this.timer));
  }

  showAll(): void {
    [this.topic.value, this.search.value] = ["Everything", ""];
  }

  private showRecent(recent: readonly Recent[]): void {
    const now = performance.now();
    const left = recent.filter(({ until }) => until > now);
    this.recent.value = left;
    clearTimeout(this.timer);
    if (left.length === 0) return;
    const soonest = Math.min(...left.map(({ until }) => until));
    this.timer = window.setTimeout(() => this.showRecent(left), soonest - now + 1);
  }
}
