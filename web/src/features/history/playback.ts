import { computed, signal } from "@preact/signals";
import type { Past, Seek } from "../../net";
import { LOG_LINES } from "../../net/generated/transport";
import type { Table } from "../../table/table";
import { toast } from "../../widgets/toasts";
import { Axis, markOf } from "./axis";
import type { Screening } from "./screening";

export const speeds = [1, 2, 4, 16];
/** Playing waits no longer than this for the next change, in milliseconds of the game. */
const longestWait = 1800;

/** Where in the history this screen is, and how it moves. One seek is on its way at a time, and the newest wish goes next. */
export class Playback {
  readonly frame;
  /** The time that the player has asked for, which the frame follows. */
  readonly time;
  readonly playing = signal(false);
  readonly speed = signal(speeds[0]);
  readonly eyes = signal<Seek["eyes"]>(undefined);
  readonly axis;

  private wish: Pick<Seek, "step"> | undefined;
  private seeking = false;
  private timer = 0;
  private ended = false;
  /** Play has just been pressed. At the end that starts again from the beginning. */
  private starting = false;

  constructor(
    readonly table: Table,
    private readonly screening: Screening,
    first: Past,
  ) {
    this.frame = signal(first);
    this.time = signal(first.at);
    const { log } = table.replica;
    const [newest, count] = [table.watch(() => log.at(-1)?.time ?? 0), table.watch(() => log.length)];
    const begins = computed(() => this.frame.value.begins);
    // It grows with the game's changes and not with the clock, so it holds still under a finger.
    const ends = computed(() => Math.max(first.ends, newest.value + 2000));
    this.axis = computed(() => new Axis(begins.value, ends.value, log, count.value >= LOG_LINES));
  }

  goTo(time: number): void {
    this.pause();
    this.time.value = time;
    this.want({});
  }

  /** Goes to the end of the next change, or of the one before. */
  step(step: -1 | 1): void {
    this.pause();
    this.want({ step });
  }

  /** Goes to the start of the next turn, or of the one before. Past the last or the first is the history's end. */
  stepTurn(step: -1 | 1): void {
    const now = this.time.peek();
    const turns = this.table.replica.log.filter((line) => markOf(line) === "turn").map(({ time }) => time);
    const turn = step > 0 ? turns.find((time) => time > now) : turns.findLast((time) => time < now);
    this.goTo(turn ?? this.axis.peek().timeAt(Math.max(step, 0)));
  }

  lookThrough(eyes: Seek["eyes"]): void {
    this.eyes.value = eyes;
    this.refresh();
  }

  /** Asks for the same time again, as after the history has been opened. */
  refresh(): void {
    clearTimeout(this.timer);
    this.want({});
  }

  play(): void {
    this.playing.value = true;
    this.starting = true;
    this.want({});
  }

  pause(): void {
    clearTimeout(this.timer);
    this.playing.value = false;
  }

  toggle(): void {
    if (this.playing.peek()) this.pause();
    else this.play();
  }

  end(): void {
    this.pause();
    this.ended = true;
    this.screening.end();
  }

  private want(wish: Pick<Seek, "step">): void {
    this.wish = wish;
    if (!this.seeking) void this.seek();
  }

  private async seek(): Promise<void> {
    const [wish, at, asked] = [this.wish, this.time.peek(), performance.now()];
    [this.wish, this.seeking] = [undefined, true];
    const past = await this.table.client.past({
      at,
      ...wish,
      eyes: this.eyes.peek(),
      next: this.playing.peek(),
    });
    this.seeking = false;
    if (this.ended) return;
    if (past.ok) {
      this.screening.show(past);
      this.frame.value = past;
      if (this.time.peek() === at) this.time.value = past.at;
    } else {
      this.pause();
      toast({ text: past.message, tone: "warning" });
    }
    if (this.wish) await this.seek();
    else if (past.ok && this.playing.peek()) this.playOn(past, asked);
  }

  /** Where seeks take longer than the changes are apart, some of those are passed over. */
  private playOn({ at, next, begins }: Past, asked: number): void {
    const { replayed = 0 } = this.table.replica.settings;
    const again = this.starting && at > begins;
    this.starting = false;
    if (next === undefined || (at < replayed && next >= replayed)) {
      if (again) {
        this.time.value = begins;
        this.want({});
      } else this.pause();
      return;
    }
    const [speed, spent] = [this.speed.peek(), performance.now() - asked];
    this.timer = window.setTimeout(
      () => {
        this.time.value = Math.max(next, Math.round(at + spent * speed));
        this.want({});
      },
      Math.min(next - at, longestWait) / speed - spent,
    );
  }
}
