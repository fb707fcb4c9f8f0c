// The JSON messages of docs/manual/protocol.md.

import type { Intent, Outcome } from "./intents";
import type {
  Device,
  Joint,
  LogLine,
  MarkerView,
  Player,
  RoomEvent,
  Seat,
  Settings,
  View,
  Zone,
} from "./scene";
import type { Pose, Transform } from "./transform";

export const VERSION = 1;
/** Milliseconds in one tick of the host's clock. */
export const TICK_MS = 1000 / 60;

export type Transport = "webrtc" | "websocket";

export interface Hello {
  name: string;
  seat?: Seat | undefined;
  spectate?: boolean | undefined;
  device?: Device | undefined;
  /** From an earlier welcome; resumes that player. */
  token?: string | undefined;
  ownerToken?: string | undefined;
}

export type Request =
  | { type: "ready" | "leave" }
  | { type: "intent"; seq: number; intent: Intent }
  | { type: "barrier"; seq: number; settle: boolean };

export interface Welcome {
  type: "welcome";
  player: string;
  token: string;
  seq: number;
  maxIntentBytes: number;
}

export interface EntityRecord extends View, Partial<Transform> {
  h?: number;
  jump?: boolean;
  was?: string;
}

export interface MarkerRecord extends MarkerView, Pose {
  h: number;
}

export interface Update {
  type: "update";
  tick: number;
  reset?: boolean;
  /** The host's clock at `tick`, in Unix milliseconds. Only a reset has it. */
  time?: number;
  settings?: Settings;
  entities?: EntityRecord[];
  markers?: MarkerRecord[];
  players?: Player[];
  zones?: Zone[];
  joints?: Joint[];
  removed?: Partial<Record<"entities" | "markers" | "players" | "zones" | "joints", string[]>>;
  log?: LogLine[];
  events?: RoomEvent[];
}

/** The host's reasons, and `unreachable`, which the client gives when it cannot connect at all. */
export type ByeReason =
  | "left"
  | "version"
  | "malformed"
  | "not-found"
  | "forbidden"
  | "seat"
  | "expired"
  | "limit"
  | "kicked"
  | "replaced"
  | "slow"
  | "unavailable"
  | "unreachable";

export interface Bye {
  type: "bye";
  reason: ByeReason;
  message: string;
  retry?: boolean;
}

export type HostMessage =
  | Welcome
  | Update
  | { type: "result"; seq: number; tick: number; result: Outcome }
  | { type: "barrier"; seq: number; ok: boolean }
  | Bye;

export function bye(reason: ByeReason, message: string, retry = false): Bye {
  return { type: "bye", reason, message, retry };
}
