// The JSON messages of docs/manual/protocol.md.

import type { GameEvent } from "./game-events";
import type { Control, Widget } from "./generated/controls";
import { TICK_RATE } from "./generated/transport";
import type {
  BarrierMessage,
  ByeMessage,
  CallMessage,
  EntityRecord,
  HelloMessage,
  HostByeReason,
  MarkerRecord,
  PastAnswer,
  PastMessage,
  PoseRun,
  RequestMessage,
  ResultMessage,
  Welcome,
} from "./generated/wire";
import type { Intent, Outcome } from "./intents";
import type {
  Departed,
  FogPatch,
  Initiative,
  Joint,
  Knock,
  LogLine,
  MapTile,
  NotebookTab,
  PieceClock,
  Player,
  PlayerVoice,
  RoomEvent,
  Settings,
  Sketch,
  TemplateView,
  Turns,
  VoiceRules,
  Zone,
} from "./scene";

export type { CallMessage, EntityRecord, MarkerRecord, Welcome };

/** Milliseconds in one tick of the host's clock. */
export const TICK_MS = 1000 / TICK_RATE;

export type Transport = "webrtc" | "websocket";

/** What the client's user says of the hello. */
export type Hello = Omit<HelloMessage, "type" | "version">;

export interface Request extends Omit<RequestMessage, "intent"> {
  type: "ready" | "leave" | "intent" | "barrier" | "call" | "past";
  intent?: Intent;
}

/**
 * The record of each kind that a replica keeps as it comes, by the kind's name on the wire. Every
 * record has an `id`. A feature names its own kinds here by declaration merging.
 */
export interface Records {
  players: Player;
  zones: Zone;
  joints: Joint;
  /** What scripts offer to this player, and how all that they show is drawn. */
  controls: Control;
  widgets: Widget;
  notebook: NotebookTab;
  templates: TemplateView;
  clocks: PieceClock;
  sketches: Sketch;
  fog: FogPatch;
  tiles: MapTile;
  initiative: Initiative;
  voices: PlayerVoice;
  /** These two are sent to owners only. */
  knocks: Knock;
  departed: Departed;
}

/** The same for the kinds that have one record at most. It needs no `id`, and `null` removes it. */
export interface SingleRecords {
  settings: Settings;
  turns: Turns;
  voiceRules: VoiceRules;
}

export type RecordKind = keyof Records;
export type SingleKind = keyof SingleRecords;

type RecordFields = { [Kind in RecordKind]?: Records[Kind][] } & {
  [Kind in SingleKind]?: SingleRecords[Kind] | null;
};

/** One atomic change to a replica. Each record in it replaces the one with its id. */
export interface Update extends RecordFields {
  type: "update";
  tick: number;
  /** This is the whole state: the replica drops all else. */
  reset?: boolean;
  /** The host's clock at `tick`, in Unix milliseconds. Only a reset has it. */
  time?: number;
  entities?: EntityRecord[];
  /** The positions and rotations of most entities of a connection's first update. */
  poses?: PoseRun[];
  markers?: MarkerRecord[];
  removed?: Partial<Record<RecordKind | "entities" | "markers", string[]>>;
  log?: LogLine[];
  /** `log` takes the place of all earlier lines. */
  wholeLog?: boolean;
  /** This reset left out earlier lines, which the intent `wholeLog` brings. */
  moreLog?: boolean;
  events?: RoomEvent[];
  gameEvents?: GameEvent[];
}

/** The host's reasons, and `unreachable`, which the client gives when it cannot connect at all. */
export type ByeReason = HostByeReason | "unreachable";

export interface Bye extends ByeMessage {
  reason: ByeReason;
}

export interface PastReply extends Omit<PastAnswer, "type" | "past"> {
  type: "past";
  past?: Omit<PastMessage, "table"> & { table: Update };
}

export type HostMessage =
  | Welcome
  | Update
  | (Omit<ResultMessage, "result"> & { result: Outcome })
  | BarrierMessage
  | CallMessage
  | PastReply
  | Bye;

export function bye(reason: ByeReason, message: string, retry = false): Bye {
  return { type: "bye", reason, message, retry };
}
