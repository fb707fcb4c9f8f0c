import type { Action } from "../../actions/actions";
import type { Gesture } from "../../table/pointer";
import type { Table } from "../../table/table";
import { toast } from "../../widgets/toasts";
import { restAfter } from "./axis";
import { Playback } from "./playback";
import { Screening } from "./screening";
import { PastBanner, Timeline } from "./timeline";

/** With neither field, the timeline opens at its end. */
export interface Start {
  /** The time of the log line whose moment is wanted. */
  line?: number;
  /** Plays from the beginning. */
  play?: boolean;
}

const group = "Looking back";

/** A table's way into the past and out of it. */
class Visit {
  private playback: Playback | undefined;
  private arriving = false;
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
      key("Play or pause", ["Space"], (playback) => playback.toggle()),
      key("One change back", ["ArrowLeft"], (playback) => playback.step(-1)),
      key("One change on", ["ArrowRight"], (playback) => playback.step(1)),
      key("One turn back", ["Shift+ArrowLeft"], (playback) => playback.stepTurn(-1)),
      key("One turn on", ["Shift+ArrowRight"], (playback) => playback.stepTurn(1)),
      key("Back to the game", ["Escape", "Shift+H"], this.leave),
    );
    pointer.onPress(({ clientX, clientY }) => this.playback && this.sliding(clientX, clientY));
    // A new connection starts the replica afresh, and a headset has no timeline.
    client.on("state", this.leave);
    stage.renderer.xr.addEventListener("sessionstart", this.leave);
    replica.on("log", ({ key }) => key === "opened-history" && this.playback?.refresh());
  }

  async arrive({ line, play }: Start): Promise<void> {
    const { client, replica } = this.table;
    const wanted = line === undefined ? Number.MAX_SAFE_INTEGER : restAfter(replica.log, line);
    const at = play ? 0 : wanted;
    if (this.playback) this.playback.goTo(at);
    else if (!this.arriving) {
      this.arriving = true;
      if (replica.moreLog) void client.send({ type: "wholeLog" });
      const first = await client.past({ at });
      this.arriving = false;
      if (!first.ok) return toast({ text: first.message, tone: "warning" });
      if (!play && at < first.begins) toast({ text: "The history begins after that. This is its start." });
      this.table.pointer.cancel();
      this.table.pointer.tool.value = undefined;
      this.enter(new Playback(this.table, new Screening(client, first), first));
    }
    if (play) this.playback?.play();
  }

  private enter(playback: Playback): void {
    const { actions, slots } = this.table;
    this.playback = playback;
    actions.only = (action) => [group, "View", "Room"].includes(action.group);
    this.undo = [
      slots.add("banner", () => <PastBanner playback={playback} leave={this.leave} />, 5),
      slots.add("overlay", () => <Timeline playback={playback} leave={this.leave} />),
    ];
  }

  private readonly leave = () => {
    for (const remove of this.undo.splice(0)) remove();
    this.table.actions.only = undefined;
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
  void visit.arrive(start);
}
