import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { Actions } from "../actions/actions";
import { Grips } from "../actions/grips";
import { cardsOf } from "../actions/hand-order";
import { Reorders } from "../actions/reorders";
import { Selection } from "../actions/selection";
import { builtIn } from "../language/host";
import {
  type Client,
  type Entity,
  type Intent,
  Motion,
  type Player,
  type Replica,
  type Result,
  type Seek,
} from "../net";
import type { Sight } from "../predict/gate";
import { isDenied } from "../predict/permit";
import { CameraRig } from "../scene/camera-rig";
import type { Prefab } from "../scene/looks";
import { Outlines } from "../scene/outlines";
import { Pieces } from "../scene/pieces";
import type { Quality } from "../scene/quality";
import { Stage } from "../scene/stage";
import type { World } from "../scene/world";
import { onDemand } from "../widgets/on-demand";
import { toast } from "../widgets/toasts";
import { careful, confirmSlip, sendAsking } from "./confirming";
import { Pointer } from "./pointer";
import { Side } from "./side";
import { Slots } from "./slots";

/** Something that a player can do at a table. It plugs itself in, and lasts until `table.closed`. */
export type Feature = (table: Table) => void;

const nobody: Player = { id: "", name: "", role: "spectator" };

/** One visit to a room: all that features plug into. State flows from the replica, and changes go out by `send`. */
export class Table implements World {
  readonly replica: Replica;
  readonly motion: Motion;
  readonly stage: Stage;
  readonly pieces: Pieces;
  readonly outlines: Outlines;
  readonly camera: CameraRig;
  readonly grips: Grips;
  readonly pointer: Pointer;
  readonly selection: Selection;
  readonly actions = new Actions((type) => isDenied(this.replica.settings, this.sight.actor, type));
  readonly reorders = new Reorders({
    ids: () => cardsOf(this.replica, this.client.me?.seat).map(({ id }) => id),
    arrange: async (ids) => (await this.send({ type: "arrange", ids })).ok,
    answered: () => this.client.sync(),
  });
  readonly slots = new Slots<{ table: Table }>();
  readonly side = new Side();
  /** Counts the replica's updates. A panel that reads it is drawn again after each. */
  readonly revision = signal(0);
  readonly me = this.watch(() => this.client.me ?? nobody);
  readonly settings = this.watch(() => this.replica.settings);
  /** What the browser's tab says before the room's name. */
  readonly headline = signal("");
  /** The ids of the players whose voices this page hears now, and its own while that is heard. */
  readonly speaking = signal<ReadonlySet<string>>(new Set());
  /** Through whose eyes the past on screen is seen. Their cards take the place of this player's hand. */
  readonly eyes = signal<Seek["eyes"]>(undefined);
  readonly handSeat = computed(() => {
    const eyes = this.eyes.value ?? this.me.value.seat;
    return eyes === "spectator" ? undefined : eyes;
  });
  /** Shows the table as it was at a time, once a feature has said how. */
  lookBack: ((time: number) => void) | undefined;
  /** Goes back to the game. It is set while the past is on screen. */
  leavePast: (() => void) | undefined;
  private readonly loading = new Set<string>();

  /** `client` is in sync. */
  constructor(
    readonly id: string,
    readonly client: Client,
    readonly catalog: ReadonlyMap<string, Prefab>,
    quality: Quality,
    readonly closed: AbortSignal,
  ) {
    this.replica = client.replica;
    this.motion = new Motion(client);
    this.stage = new Stage(quality, closed);
    this.pieces = new Pieces(this.stage, this.replica, this.motion, catalog);
    this.outlines = new Outlines(this.stage, this.pieces);
    this.camera = new CameraRig(this.stage);
    this.grips = new Grips(this, (text) => toast({ text, tone: "warning" }));
    this.pointer = new Pointer(this);
    this.selection = new Selection(this.replica);
    this.replica.on("updated", () => {
      this.outlines.refresh();
      this.revision.value++;
    });
  }

  /** What `predict` needs. */
  get sight(): Sight {
    return { replica: this.replica, actor: this.client.me ?? nobody };
  }

  /** A signal of something in the replica. Its readers run again only when the value is another. */
  watch<T>(read: () => T): ReadonlySignal<T> {
    return computed(() => {
      this.revision.value;
      return read();
    });
  }

  /**
   * Asks the host for a change, and shows the message if it is refused. If the change may reveal a
   * secret, or would put a piece out of sight, the player is asked first.
   */
  async send<T extends Intent>(intent: T): Promise<Result<T["type"]>> {
    const result = await this.sendUnlessSlip(intent);
    if (result.ok || result.reason !== "unconfirmed" || this.closed.aborted) return result;
    return (await confirmSlip(result)) ? this.sendUnlessSlip({ ...intent, confirmed: true }) : result;
  }

  /** The same, but a change that needs a question is refused as `unconfirmed`, in silence. */
  async sendUnlessSlip<T extends Intent>(intent: T): Promise<Result<T["type"]>> {
    const result = await this.client.send(careful(intent));
    if (!result.ok && result.reason !== "unconfirmed" && !this.closed.aborted)
      toast({ text: result.message, tone: "warning" });
    return result;
  }

  /**
   * Sends an intent for each item, as one step for undo if it can, and shows the first refusal. One
   * question covers all those that need it.
   */
  async sendEach<T>(items: readonly T[], intentFor: (item: T) => Intent): Promise<Result[]> {
    const results = await sendAsking(this.client, items.map(intentFor), (slip) =>
      this.closed.aborted ? Promise.resolve(false) : confirmSlip(slip),
    );
    const refusal = results.find((result) => !result.ok && result.reason !== "unconfirmed");
    if (refusal?.ok === false && !this.closed.aborted) toast({ text: refusal.message, tone: "warning" });
    return results;
  }

  /**
   * Fetches code that most visits never use, and hands it to `use` unless the table has closed.
   * `what` names it to the player if it cannot be had. Asking again while it is on its way does nothing.
   */
  async load<T>(what: string, fetch: () => Promise<T>, use: (module: T) => void): Promise<void> {
    if (this.loading.has(what)) return;
    this.loading.add(what);
    const module = await onDemand(what, fetch);
    this.loading.delete(what);
    if (module && !this.closed.aborted) use(module);
  }

  nameOf(entity: Entity): string {
    return builtIn(entity.label || this.catalog.get(entity.prefab)?.label) || entity.prefab;
  }
}
