/** A device that wakes fires several events, and one answer serves them all. */
const burstMs = 50;

/** Calls back when the page is shown again or the network has changed, until `until` is aborted. */
export function onWaking(woken: () => void, until: AbortSignal): void {
  // Only Chromium tells of a move from one working network to another.
  const { connection } = navigator as { connection?: EventTarget };
  const signs: [EventTarget | undefined, string][] = [
    [document, "visibilitychange"],
    [document, "resume"],
    [window, "pageshow"],
    [window, "online"],
    [connection, "change"],
  ];
  let timer = 0;
  const notice = ({ type }: Event) => {
    if (type === "visibilitychange" && document.hidden) return;
    clearTimeout(timer);
    timer = window.setTimeout(() => until.aborted || woken(), burstMs);
  };
  for (const [target, type] of signs) target?.addEventListener(type, notice, { signal: until });
}
