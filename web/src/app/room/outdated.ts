const KEY = "baize.reloaded";
/** A page that is still out of date this soon after a reload comes from a cache, and reloading would not end. */
const PAUSE_MS = 60_000;

/** Reloads a page whose protocol the server no longer speaks, and reports whether it did. */
export function reloadOutdated(): boolean {
  try {
    if (Date.now() - Number(sessionStorage.getItem(KEY)) < PAUSE_MS) return false;
    sessionStorage.setItem(KEY, String(Date.now()));
  } catch {
    return false; // With no storage it could not tell.
  }
  location.reload();
  return true;
}
