// What the browser remembers. Storage may be denied, full or edited, so a failure only means forgetting.

type Store = "localStorage" | "sessionStorage";

/** Stands in for storage that refuses a write, until the page closes. */
const unwritten = new Map<string, unknown>();

export function read<T>(store: Store, key: string): T | undefined {
  if (unwritten.has(key)) return unwritten.get(key) as T | undefined;
  try {
    return JSON.parse(window[store].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Reports whether the browser has stored the value. */
export function write(store: Store, key: string, value: unknown): boolean {
  try {
    if (value === undefined) window[store].removeItem(key);
    else window[store].setItem(key, JSON.stringify(value));
    unwritten.delete(key);
  } catch {
    unwritten.set(key, value);
  }
  return !unwritten.has(key);
}

/** Reads a choice that outlasts the visit, such as the player's name. */
export function preference(name: string): string | undefined {
  const value = read("localStorage", `baize.${name}`);
  return typeof value === "string" ? value : undefined;
}

/** Reports whether the browser has stored it. */
export function setPreference(name: string, value: string | undefined): boolean {
  return write("localStorage", `baize.${name}`, value);
}
