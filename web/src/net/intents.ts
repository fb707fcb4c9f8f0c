// What a player may ask of the host, and its answers.

import type { AnimationChange } from "./animation";
import type { Device, Joint, Json, SceneEntity, Seat, Traits, Zone } from "./scene";
import type { Pose, Transform, Vec3 } from "./transform";

type Settable =
  | "label"
  | "bodyType"
  | "metadata"
  | "size"
  | "color"
  | "mass"
  | "friction"
  | "bounce"
  | "text"
  | "value"
  | "snaps"
  | "grid";

/** `null` restores a field's default. */
type Changes = { [Field in Settable]?: Traits[Field] | null };

/** The intents of docs/manual/intents.md. */
export type Intent =
  | { type: "grab"; id: string; escalate?: boolean }
  | ({ type: "release"; id: string; velocity?: Vec3; spin?: Vec3; land?: boolean } & Partial<Pose>)
  | { type: "flip" | "roll" | "disown" | "unjoint" | "unzone"; id: string }
  | { type: "count"; id: string; by: number }
  | { type: "state"; id: string; state?: number }
  | ({ type: "spawn"; land?: boolean } & Omit<SceneEntity, "id">)
  | { type: "duplicate"; ids: string[]; position?: Vec3 }
  | { type: "delete"; id: string; children?: "keep" | "delete" }
  | {
      type: "reparent";
      id: string;
      parent: string | null;
      mode?: "attached" | "weld";
      worldPositionStays?: boolean;
      local?: Partial<Transform>;
    }
  | { type: "weld" | "lock" | "show"; id: string; on: boolean }
  | ({ type: "set"; id: string } & Changes & Partial<Transform>)
  | { type: "own"; id: string; withLock?: boolean }
  | ({ type: "joint" } & Omit<Joint, "id">)
  | { type: "savePrefab"; name: string; ids: string[] }
  | { type: "deletePrefab"; name: string }
  | ({ type: "zone"; id?: string } & Omit<Zone, "id">)
  | { type: "batch"; intents: Intent[]; gesture?: string }
  | { type: "undo" | "redo"; player?: string }
  | { type: "take"; id: string; grab?: boolean; count?: number; pick?: number }
  | { type: "stack"; id: string; onto: string; bottom?: boolean }
  | { type: "draw"; id: string; count?: number; pick?: number }
  | { type: "deal"; id: string; count?: number; seats?: Seat[] }
  | { type: "cut"; id: string; count?: number }
  | { type: "shuffle" | "spread" | "recall" | "search" | "peek"; id: string }
  | { type: "play"; id: string; faceUp?: boolean; position?: Vec3 }
  | { type: "arrange"; ids: string[] }
  | { type: "seat"; seat: Seat | null }
  | { type: "device"; device?: Device; solidHands?: boolean }
  | ({ type: "animate"; id: string } & AnimationChange)
  | { type: "chat"; text: string }
  | { type: "ping"; position: Vec3 }
  | { type: "emit"; name: string; data?: Json }
  | { type: "editMode"; on: boolean }
  | { type: "reset" }
  | { type: "configure"; name?: string; closed?: boolean; denied?: string[] }
  | { type: "promote"; player: string; on?: boolean }
  | { type: "assignSeat"; player: string; seat: Seat | null }
  | { type: "freeSeat"; seat: Seat }
  | { type: "kick"; player: string };

export type Reason =
  | "invalid"
  | "forbidden"
  | "not-found"
  | "unknown-prefab"
  | "scenery"
  | "cycle"
  | "too-deep"
  | "locked"
  | "restricted"
  | "owned"
  | "held"
  | "not-held"
  | "empty"
  | "limit"
  | "unavailable";

export interface Refusal {
  ok: false;
  reason: Reason;
  /** A sentence for a person. */
  message: string;
}

/** What each type of intent adds to its result. */
interface Additions {
  grab: { target: string; stream: number };
  reparent: { warnings?: string[] };
  spawn: { id: string };
  joint: { id: string };
  zone: { id: string };
  release: { id?: string };
  duplicate: { ids: string[] };
  take: { id: string; target?: string; stream?: number };
  stack: { id: string };
  draw: { ids: string[] };
  play: { id: string };
  search: { items: SceneEntity[] };
  peek: { items: SceneEntity[] };
  batch: { results: Outcome[] };
}

export type Outcome<T extends Intent["type"] = Intent["type"]> =
  Refusal | ({ ok: true } & (T extends keyof Additions ? Additions[T] : unknown));

/** An outcome, with the host's tick at which it came about. */
export type Result<T extends Intent["type"] = Intent["type"]> = Outcome<T> & { tick: number };
