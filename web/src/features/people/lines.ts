import type { LogLine } from "../../net";

export interface Roll {
  /** A die that would not lie flat has the value "cocked". */
  dice: { value: string; kind: string }[];
  /** Given for more than one die. */
  sum?: string;
}

/** A line without the name that it starts with. */
export function wordsOf({ text, name, chat }: LogLine): string {
  return !chat && name && text.startsWith(`${name} `) ? text.slice(name.length + 1) : text;
}

/** The roll that a line reports. Only the host's own words count, and never a name or a chat line. */
export function rollOf(line: LogLine): Roll | undefined {
  const [, list, sum] = (!line.chat && /^rolled (.+?)(?: = (\d+))?\.$/.exec(wordsOf(line))) || [];
  const dice: Roll["dice"] = [];
  for (const part of list?.split(" + ") ?? []) {
    const [, value, kind] = /^(\d+|cocked) \((\S+)\)$/.exec(part) ?? [];
    if (!value) return undefined;
    dice.push({ value, kind });
  }
  return dice.length > 0 ? { dice, sum } : undefined;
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
