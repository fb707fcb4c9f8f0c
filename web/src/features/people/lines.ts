import type { LogLine } from "../../net";
import { wordsOf } from "../../table/log-text";
import { isRoll } from "../../table/rolls";
import { scriptMessageOf } from "../../table/script-message";

const tellsOfRoll = (line: LogLine) => isRoll(line) || line.key === "formulas.rolled-in-secret";

export const topics = {
  Everything: () => true,
  Chat: ({ chat }: LogLine) => chat === true,
  Rolls: tellsOfRoll,
  Play: (line: LogLine) => !line.chat && !tellsOfRoll(line),
};
export type Topic = keyof typeof topics;

/** The lines of a topic that have each of some words, in any letter case. */
export function filtered(lines: readonly LogLine[], topic: Topic, search: string): LogLine[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return lines.filter((line) => {
    const text = words.length > 0 ? [line.name, line.toName, wordsOf(line)].join(" ").toLowerCase() : "";
    return topics[topic](line) && words.every((word) => text.includes(word));
  });
}

/** What the table itself shows is only for the open log. */
const evident =
  /^(moved.*|threw|turned-over|took-out|took-chips|put-(on|in|chips)|edited|turns\.began|notebook\.wrote)$/;

/** A broadcast shows over the table, and a note for a script's author in the console. */
function showsElsewhere(line: LogLine): boolean {
  return scriptMessageOf(line)?.broadcast ?? (line.key?.startsWith("scripts.") === true && !line.error);
}

/** A line that shows while the chat is closed, until a time in milliseconds. */
export interface Recent {
  line: LogLine;
  until: number;
}

const mostRecent = 4;

/** How long a line shows, in milliseconds. */
function lifeOf(line: LogLine): number {
  if (isRoll(line)) return 30_000;
  return line.chat ? 15_000 : 6000;
}

/** Adds a line to the recent ones. If they are too many, the earlier one that has least time left goes. */
export function withRecent(recent: readonly Recent[], line: LogLine, now: number): Recent[] {
  const kept = recent.filter((old) => old.until > now && old.line.n !== line.replaces);
  if (evident.test(line.key ?? "") || showsElsewhere(line)) return kept;
  if (kept.length >= mostRecent) {
    const soonest = Math.min(...kept.map(({ until }) => until));
    kept.splice(
      kept.findIndex(({ until }) => until === soonest),
      1,
    );
  }
  return [...kept, { line, until: now + lifeOf(line) }];
}
