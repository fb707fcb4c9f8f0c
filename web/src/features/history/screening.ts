import { t } from "../../language";
import {
  type Client,
  type Entity,
  INTENT_NEEDS,
  type Intent,
  type Marker,
  type Past,
  type PieceClock,
  type Pose,
  type RecordKind,
  Replica,
  type Settings,
} from "../../net";
import type { EntityRecord, Update } from "../../net/messages";
import type { Detour } from "../../net/past";

/** These stay as they are now: a player must still learn that it is their turn, and may go on writing. */
const stayLive = ["settings", "turns", "notebook"];
/** The intents of players that touch no piece. */
const harmless: Intent["type"][] = ["steps", "saveTab", "deleteTab", "endTurn", "reverseTurns", "score"];

type Fields = Record<string, unknown>;
type Host = Pick<Client, "replica" | "clock" | "detour">;

const recordsOf = (replica: Replica, field: string): ReadonlyMap<string, unknown> =>
  replica.records(field as RecordKind);

function* parentsFirst(replica: Replica, entities: Iterable<Entity>): Generator<Entity> {
  for (const entity of entities) {
    yield entity;
    yield* parentsFirst(replica, replica.children(entity.id));
  }
}

/** A replica's pieces and some of its records, as an update with the handles that they have there. */
function wholeOf(replica: Replica, fields: string[], tick: number): Update {
  const placed = <Body extends Entity | Marker>(body: Body) => {
    const { local, ...view } = body;
    return { ...view, ...local, h: replica.handleOf(body) ?? 0 };
  };
  const roots = [...replica.entities.values()].filter(({ parent }) => parent === undefined);
  const records = fields.map((field) => {
    const all = recordsOf(replica, field);
    return [field, all.get("") ?? [...all.values()]];
  });
  return {
    ...Object.fromEntries(records),
    type: "update",
    tick,
    settings: replica.settings,
    entities: [...parentsFirst(replica, roots)].map(placed),
    markers: [...replica.markers.values()].map(placed),
  };
}

/** Makes an update of a whole table, which takes away what a replica has beside it. */
function inPlaceOf(replica: Replica, whole: Update, fields: string[]): Update {
  const update: Fields = { ...whole, reset: false };
  const removed: Fields = {};
  const kinds = new Map(fields.map((field) => [field, recordsOf(replica, field)]));
  for (const [field, had] of kinds.set("entities", replica.entities).set("markers", replica.markers)) {
    const given = update[field] ?? [];
    if (!Array.isArray(given)) continue;
    const ids = new Set(given.map(({ id }: { id: string }) => id));
    if (had.has("")) update[field] = null;
    else removed[field] = [...had.keys()].filter((id) => !ids.has(id));
  }
  return { ...update, removed } as Update;
}

function stopped({ ends, ...clock }: PieceClock, at: number): PieceClock {
  const left: PieceClock["left"] = [...clock.left];
  if (ends !== undefined) left[clock.side] = Math.max(0, ends - at);
  return { ...clock, left };
}

/**
 * Shows the past in the client's own replica, so that all that draws the table draws that. Meanwhile the
 * live table is kept in a second one, and only the people, the log and the chat come through.
 */
export class Screening implements Detour {
  private readonly present = new Replica();
  private readonly fields: string[];
  /** The JSON of each piece that is shown, by id. */
  private shown = new Map<string, string>();
  private handles = 0;
  private settings: Settings;

  constructor(
    private readonly client: Host,
    first: Past,
  ) {
    const { replica } = client;
    this.fields = first.fields.filter((field) => !stayLive.includes(field));
    this.settings = first.replica.settings;
    this.present.apply({ ...wholeOf(replica, this.fields, 0), reset: true });
    this.present.followOn(replica);
    replica.restart();
    client.detour = this;
    this.show(first);
  }

  /** Pieces that are in both moments glide from one place to the other. */
  show({ table, at, replica: then }: Past): void {
    const { replica } = this.client;
    const given = table as unknown as Fields;
    const whole = Object.fromEntries(this.fields.map((field) => [field, given[field]]));
    const { entities = [], clocks = [] } = table;
    const update = inPlaceOf(
      replica,
      {
        ...whole,
        type: "update",
        tick: this.tick,
        entities,
        clocks: clocks.map((clock) => stopped(clock, at)),
      },
      this.fields,
    );
    const before = this.shown;
    this.shown = new Map(entities.map((entity) => [entity.id, JSON.stringify(entity)]));
    const differs = ({ id }: EntityRecord) => before.get(id) !== this.shown.get(id);
    this.settings = then.settings;
    replica.apply({
      ...update,
      entities: entities.filter(differs).map((entity) => ({ ...entity, h: ++this.handles })),
      settings: this.blended(),
    });
  }

  /** Gives the replica back to the present. */
  end(): void {
    const { replica } = this.client;
    this.client.detour = undefined;
    replica.restart();
    replica.apply(inPlaceOf(replica, wholeOf(this.present, this.fields, this.tick), this.fields));
    replica.followOn(this.present);
  }

  apply(update: Update): void {
    this.present.apply(update);
    const held = new Set(["entities", "markers", "events", ...this.fields]);
    const live = (fields: object) =>
      Object.fromEntries(Object.entries(fields).filter(([name]) => !held.has(name)));
    this.client.replica.apply({
      ...(live(update) as Update),
      removed: live(update.removed ?? {}),
      settings: update.settings && this.blended(),
    });
  }

  move(handle: number, pose: Pose, tick: number, resting: boolean): void {
    this.present.move(handle, pose, tick, resting);
  }

  isPointer(handle: number): boolean {
    return this.present.isPointer(handle);
  }

  forbids({ type }: Intent): string | undefined {
    const scope = INTENT_NEEDS[type]?.scope ?? "play";
    const allowed =
      scope === "social" || (scope === "govern" && type !== "editMode") || harmless.includes(type);
    return allowed ? undefined : t("You are looking at the past. Go back to the game to do that.");
  }

  private get tick(): number {
    return Math.floor(this.client.clock.drawnTick);
  }

  /** The table and the scores of then, with the people of now. */
  private blended(): Settings {
    const { table, snaps, seats } = this.settings;
    const now = this.present.settings;
    return {
      ...now,
      table,
      snaps,
      editMode: false,
      seats: seats.map((then) => {
        const { player, reserved } = now.seats.find(({ seat }) => seat === then.seat) ?? {};
        return { ...then, player, reserved };
      }),
    };
  }
}
