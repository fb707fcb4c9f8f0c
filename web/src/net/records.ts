import type { RecordKind, Records, Update } from "./messages";

export interface Change<T> {
  now: T;
  before: T | undefined;
}

/** What an update did to the records of one kind. */
export interface Difference<T> {
  changes: Change<T>[];
  gone: T[];
}

/** The lists of an update that are not kept as they come. */
const OTHER_LISTS = new Set(["entities", "markers", "log", "events"]);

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

  /** Returns the kinds that the update changed. */
  apply(update: Update): { [Kind in RecordKind]?: Difference<Records[Kind]> } {
    const { reset = false, removed = {} } = update;
    const listed = Object.entries(update).flatMap(([name, value]) => (Array.isArray(value) ? name : []));
    const kinds = new Set([...listed, ...Object.keys(removed), ...(reset ? this.kinds.keys() : [])]);
    const differences: [string, Difference<unknown>][] = [];
    for (const kind of kinds as Set<RecordKind>) {
      if (OTHER_LISTS.has(kind)) continue;
      const records: Records[RecordKind][] | undefined = update[kind];
      const difference = merge(this.of(kind), reset, removed[kind], records, (record) => record);
      if (difference.changes.length + difference.gone.length > 0) differences.push([kind, difference]);
    }
    return Object.fromEntries(differences);
  }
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
