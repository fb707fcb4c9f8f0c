import type { LogLine } from "../../net";

/** A longer quiet takes no more of the timeline than this, in milliseconds. A room can last for weeks. */
const longestQuiet = 20_000;
/** Marks closer than this share of the timeline are drawn as one. */
const markGap = 0.004;

export type MarkKind = "turn" | "roll" | "save";

export function markOf({ key = "" }: LogLine): MarkKind | undefined {
  if (key === "turns.began") return "turn";
  if (/^(rolled|formulas\.(secretly-)?rolled)/.test(key)) return "roll";
  return /^(saved-table|reset-table|changed-table|rewound)$/.test(key) ? "save" : undefined;
}

/** Maps a value from one rising list to the same place in another. */
function across(value: number, from: number[], to: number[]): number {
  const after = from.findIndex((each) => each > value);
  if (after <= 0) return after === 0 ? to[0] : to[to.length - 1];
  const share = (value - from[after - 1]) / (from[after] - from[after - 1]);
  return to[after - 1] + share * (to[after] - to[after - 1]);
}

/** Lays the history out from 0 to 1, with the log's quiet stretches cut short. */
export class Axis {
  readonly marks: { kind: MarkKind; place: number }[] = [];
  private readonly times: number[];
  private readonly places: number[];

  /** `partial` says that the log has lost its earliest lines, so the stretch before them was not quiet. */
  constructor(begins: number, ends: number, log: readonly LogLine[], partial = false) {
    const lines = log.filter(({ time, chat }) => !chat && time >= begins && time <= ends);
    this.times = [begins, ...lines.map(({ time }) => time), ends];
    const gaps = this.times.map((time, n) => Math.max(0, time - (this.times[n - 1] ?? time)));
    let length = 0;
    const lengths = gaps.map((gap, n) => {
      length += Math.min(gap, partial && n === 1 ? (longestQuiet * lines.length) / 8 : longestQuiet);
      return length;
    });
    this.places = lengths.map((each) => (length > 0 ? each / length : 1));
    const last = { turn: -1, roll: -1, save: -1 };
    for (const [n, line] of lines.entries()) {
      const [kind, place] = [markOf(line), this.places[n + 1]];
      if (!kind || place - last[kind] < markGap) continue;
      last[kind] = place;
      this.marks.push({ kind, place });
    }
  }

  placeOf(time: number): number {
    return across(time, this.times, this.places);
  }

  timeAt(place: number): number {
    return Math.round(across(place, this.places, this.times));
  }
}

/** When what a line tells of has come to rest: a little after it, and before the next change. */
export function restAfter(log: readonly LogLine[], time: number): number {
  const next = log.find((line) => !line.chat && line.time > time);
  return Math.min(time + 1500, (next?.time ?? Number.POSITIVE_INFINITY) - 1);
}
