import { effect } from "@preact/signals";
import type { Action } from "../../actions/actions";
import { t } from "../../language";
import type { Seek } from "../../net";
import type { Gesture } from "../../table/pointer";
import type { Table } from "../../table/table";
import { toast } from "../../widgets/toasts";
import { restAfter } from "./axis";
import { Playback, speeds } from "./playback";
import { Screening } from "./screening";
import { PastBanner, Timeline } from "./timeline";

/** With neither field, the timeline opens at its end. */
export interface Start {
  /** The time of the log line whose moment is wanted. */
  line?: number;
  /** Plays from the beginning. */
  play?: boolean;
}

/** Where a screen is in the history, and how it watches. */
interface Place extends Pick<Seek, "at" | "eyes"> {
  speed?: number;
  play?: boolean;
}

const group = t("Looking back");

/** A table's way into the past and out of it. */
class Visit {
  private playback: Playback | undefined;
  private arriving = false;
  /** The place to come back to, once a new connection has brought the table. */
  private interrupted: Place | undefined;
  private undo: (() => void)[] = [];

  constructor(private readonly table: Table) {
    const { actions, pointer, client, replica, stage } = table;
    const key = (name: string, keys: string[], run: (playback: Playback) => void): Action => ({
      name,
      group,
      keys,
      repeats: keys[0].includes("Arrow"),
      applies: () => this.playback !== undefined,
      run: () => this.playback && run(this.playback),
    });
    actions.add(
      key(t("Play or pause"), ["Space"], (playback) => playback.toggle()),
      key(t("One change back"), ["ArrowLeft"], (playback) => playback.step(-1)),
      key(t("One change on"), ["ArrowRight"], (playback) => playback.step(1)),
      key(t("One turn back"), ["Shift+ArrowLeft"], (playback) => playback.stepTurn(-1)),
      key(t("One turn on"), ["Shift+ArrowRight"], (playback) => playback.stepTurn(1)),
      key(t("Back to the game"), ["Escape", "Shift+H"], this.leave),
    );
    pointer.onPress(({ clientX, clientY }) => this.playback && this.sliding(clientX, clientY));
    // A new connection starts the replica afresh, and that must be the live one.
    client.on("welcome", () => {
      if (!this.playback) return;
      const { time, eyes, speed, playing } = this.playback;
      this.interrupted = { at: time.peek(), eyes: eyes.peek(), speed: speed.peek(), play: playing.peek() };
      this.leave();
    });
    client.on("state", (state) => {
      if (state === "closed") this.leave();
      if (state !== "connected" || !this.interrupted) return;
      void this.go(this.interrupted);
      this.interrupted = undefined;
    });
    // A headset has no timeline.
    stage.renderer.xr.addEventListener("sessionstart", this.leave);
    replica.on("log", ({ key }) => key === "opened-history" && this.playback?.refresh());
  }

  arrive({ line, play }: Start): Promise<void> {
    const wanted = line === undefined ? Number.MAX_SAFE_INTEGER : restAfter(this.table.replica.log, line);
    return this.go({ at: play ? 0 : wanted, play });
  }

  private async go({ at, eyes, speed = speeds[0], play }: Place): Promise<void> {
    const { client, replica } = this.table;
    if (this.playback) this.playback.goTo(at);
    else if (!this.arriving) {
      this.arriving = true;
      if (replica.moreLog) void client.send({ type: "wholeLog" });
      const first = await client.past({ at, eyes });
      this.arriving = false;
      if (!first.ok) return toast({ text: first.message, tone: "warning" });
      if (!play && at < first.begins) toast({ text: t("The history begins after that. This is its start.") });
      this.table.pointer.cancel();
      this.table.pointer.tool.value = undefined;
      const playback = new Playback(this.table, new Screening(client, first), first);
      [playback.eyes.value, playback.speed.value] = [eyes, speed];
      this.enter(playback);
    }
    if (play) this.playback?.play();
  }

  private enter(playback: Playback): void {
    const { actions, slots } = this.table;
    this.playback = playback;
    this.table.leavePast = this.leave;
    actions.only = (action) => [group, t("View"), t("Room")].includes(action.group) && !action.live;
    this.undo = [
      effect(() => {
        this.table.eyes.value = playback.frame.value.seat ?? "spectator";
      }),
      slots.add("banner", () => <PastBanner playback={playback} leave={this.leave} />, 5),
      slots.add("overlay", () => <Timeline playback={playback} leave={this.leave} />),
    ];
  }

  private readonly leave = () => {
    for (const remove of this.undo.splice(0)) remove();
    this.table.actions.only = undefined;
    this.table.leavePast = undefined;
    this.table.eyes.value = undefined;
    this.playback?.end();
    this.playback = undefined;
  };

  /** Nothing in the past can be picked up, so a drag slides the table. */
  private sliding(x: number, y: number): Gesture {
    return {
      move: ({ clientX, clientY }) => {
        this.table.camera.pan(clientX - x, clientY - y);
        [x, y] = [clientX, clientY];
      },
    };
  }
}

const visits = new WeakMap<Table, Visit>();

/** Shows the past on this screen alone, with the timeline. */
export function lookBack(table: Table, start: Start): void {
  const visit = visits.get(table) ?? new Visit(table);
  visits.set(table, visit);
  // The log would keep the timeline's keys.
  table.stage.element.focus();
  void visit.arrive(start);
}
