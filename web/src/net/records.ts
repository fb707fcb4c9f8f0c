import type { RecordKind, Records, SingleKind, SingleRecords, Update } from "./messages";

export interface Change<T> {
  now: T;
  before: T | undefined;
}

/** What an update did to the records of one kind. */
export interface Difference<T> {
  changes: Change<T>[];
  gone: T[];
}

/** The fields of an update that hold objects, and are not a kind that is kept as it comes. */
const OTHER_FIELDS = new Set(["entities", "poses", "markers", "removed", "log", "events", "gameEvents"]);

/** What a kind's only record is kept under. */
const ONLY = "";

/**
 * The records of every kind but entities and markers. It also keeps a kind that `Records` does not
 * name, because the feature that knows it may load after its records have come.
 */
export class RecordStore {
  private readonly kinds = new Map<string, Map<string, unknown>>();

  /** The records of one kind, by id. It is the same map for the life of the store. */
  of<Kind extends RecordKind>(kind: Kind): Map<string, Records[Kind]> {
    const records = this.kinds.get(kind) ?? new Map();
    this.kinds.set(kind, records);
    return records as Map<string, Records[Kind]>;
  }

  single<Kind extends SingleKind>(kind: Kind): SingleRecords[Kind] | undefined {
    return this.kinds.get(kind)?.get(ONLY) as SingleRecords[Kind] | undefined;
  }

  /** Returns the kinds that the update changed. */
  apply(update: Update): { [Kind in RecordKind | SingleKind]?: Difference<(Records & SingleRecords)[Kind]> } {
    const { reset = false, removed = {} } = update;
    const given = new Map<string, unknown>(
      Object.entries(update).filter(([, value]) => typeof value === "object"),
    );
    const kinds = new Set([...given.keys(), ...Object.keys(removed), ...(reset ? this.kinds.keys() : [])]);
    const differences: [string, Difference<unknown>][] = [];
    for (const kind of kinds as Set<RecordKind>) {
      if (OTHER_FIELDS.has(kind)) continue;
      const field = given.get(kind);
      const going = field === null ? [ONLY] : removed[kind];
      const difference = merge<unknown, Keyed>(
        this.of(kind),
        reset,
        going,
        keyed(field),
        ({ record }, before) => (reset && sameData(record, before) ? before : record),
      );
      difference.changes = difference.changes.filter(({ now, before }) => now !== before);
      if (difference.changes.length + difference.gone.length > 0) differences.push([kind, difference]);
    }
    return Object.fromEntries(differences);
  }
}

/** Whether two values from JSON are alike. */
export function sameData(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const fields = Object.entries(a);
  return (
    fields.length === Object.keys(b).length &&
    fields.every(([name, value]) => sameData(value, (b as Record<string, unknown>)[name]))
  );
}

interface Keyed {
  id: string;
  record: unknown;
}

/** The records in a kind's field, which is a list, one record or nothing. */
function keyed(field: unknown): Keyed[] {
  if (Array.isArray(field)) return field.map((record: { id: string }) => ({ id: record.id, record }));
  return field ? [{ id: ONLY, record: field }] : [];
}

/** Applies one list of an update to its map. What is removed and put back counts as changed. */
export function merge<Item, Wire extends { id: string }>(
  map: Map<string, Item>,
  reset: boolean,
  removed: string[] | undefined,
  records: Wire[] | undefined,
  make: (record: Wire, before: Item | undefined, index: number) => Item,
): Difference<Item> {
  const going = new Set(reset ? map.keys() : removed);
  const changes = (records ?? []).map((record, index) => {
    const before = map.get(record.id);
    const now = make(record, before, index);
    map.set(record.id, now);
    going.delete(record.id);
    return { now, before };
  });
  const gone: Item[] = [];
  for (const id of going) {
    const item = map.get(id);
    if (item !== undefined) gone.push(item);
    map.delete(id);
  }
  return { changes, gone };
}
