import type { LogLine } from "../../net";
import { rollOf } from "../../table/rolls";

/** A line without the name that it starts with. */
export function wordsOf({ text, name, chat }: LogLine): string {
  return !chat && name && text.startsWith(`${name} `) ? text.slice(name.length + 1) : text;
}

/** A line that shows while the chat is closed, until a time in milliseconds. */
export interface Recent {
  line: LogLine;
  until: number;
}

const mostRecent = 4;

/** How long a line shows, in milliseconds. */
function lifeOf(line: LogLine): number {
  if (rollOf(line)) return 30_000;
  return line.chat ? 15_000 : 6000;
}

/** Adds a line to the recent ones. If they are too many, the earlier one that has least time left goes. */
export function withRecent(recent: readonly Recent[], line: LogLine, now: number): Recent[] {
  const kept = recent.filter(({ until }) => until > now);
  if (kept.length >= mostRecent) {
    const soonest = Math.min(...kept.map(({ until }) => until));
    kept.splice(
      kept.findIndex(({ until }) => until === soonest),
      1,
    );
  }
  return [...kept, { line, until: now + lifeOf(line) }];
}
