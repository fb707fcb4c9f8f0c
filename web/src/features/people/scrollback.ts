import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { LogLine } from "../../net";

/** How many lines are drawn at first, and how many more each time that the player reaches the top. */
const leaf = 200;
/** Pixels from an end of the log within which the player is at that end. */
const near = 24;

/** A line's number is no help in finding it again, since each sending of the log numbers it anew. */
function placeOf(lines: readonly LogLine[], { time, name, text }: LogLine): number {
  return lines.findLastIndex((line) => line.time === time && line.name === name && line.text === text);
}

/**
 * Chooses the lines to draw in a scrolling box. The box follows the newest until the player scrolls back,
 * and then keeps their place whatever comes. `partial` means that the host has earlier lines, and a new
 * `subject` goes back to the newest.
 */
export function useScrollback(all: readonly LogLine[], partial: boolean, subject: string) {
  const box = useRef<HTMLDivElement>(null);
  const following = useMemo(() => signal(true), [subject]);
  const reaching = useSignal(false);
  /** What was drawn last, and the pixels from the top of the log to its first line. */
  const drawn = useRef({ lines: [] as readonly LogLine[], top: 0 });

  const first = following.value ? undefined : drawn.current.lines.at(0);
  // A new connection starts with the latest lines alone.
  const awaited = partial && first !== undefined && placeOf(all, first) < 0;
  const kept = first ? all.findIndex(({ time }) => time >= first.time) : all.length - leaf;
  const start = Math.max(0, reaching.value && !partial ? kept - leaf : kept);
  const lines = awaited ? drawn.current.lines : all.slice(start);

  useLayoutEffect(() => {
    const log = box.current;
    if (!log) return;
    const rows = log.querySelectorAll<HTMLElement>(".line");
    const moved = first
      ? (rows[placeOf(lines, first)]?.offsetTop ?? drawn.current.top) - drawn.current.top
      : 0;
    if (following.value) log.scrollTop = log.scrollHeight;
    else if (moved !== 0) log.scrollTop += moved;
    drawn.current = { lines, top: rows[0]?.offsetTop ?? 0 };
    if (!partial) reaching.value = false;
  });

  const earlier = start > 0 || partial;
  const showEarlier = () => {
    [following.value, reaching.value] = [false, true];
  };
  const onScroll = () => {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = box.current ?? {};
    following.value = scrollHeight - scrollTop - clientHeight < near;
    if (scrollTop < near && !following.value && earlier) showEarlier();
  };
  return { box, lines, following, earlier, showEarlier, onScroll, needsAll: awaited || reaching.value };
}
