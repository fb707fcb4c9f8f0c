// What a player may ask of the host, and its answers.

import type { Device, Joint, SceneEntity, Seat, Traits } from "./scene";
import type { Pose, Transform, Vec3 } from "./transform";

type Settable =
  "label" | "bodyType" | "metadata" | "size" | "color" | "mass" | "friction" | "bounce" | "text" | "value";

export type Intent =
  | { type: "grab"; id: string; escalate?: boolean }
  | ({ type: "release"; id: string; velocity?: Vec3; spin?: Vec3; land?: boolean } & Partial<Pose>)
  | {
      type: "reparent";
      id: string;
      parent: string | null;
      mode?: "attached" | "weld";
      worldPositionStays?: boolean;
      local?: Partial<Transform>;
    }
  | { type: "weld" | "lock"; id: string; on: boolean }
  | ({ type: "set"; id: string } & Pick<Traits, Settable> & Partial<Transform>)
  | ({ type: "spawn" } & Omit<SceneEntity, "id">)
  | { type: "delete"; id: string; children?: "keep" | "delete" }
  | { type: "own"; id: string; withLock?: boolean }
  | { type: "disown" | "unjoint" | "flip" | "roll" | "shuffle"; id: string }
  | ({ type: "joint" } & Omit<Joint, "id">)
  | { type: "editMode"; on: boolean }
  | { type: "draw"; id: string; count?: number }
  | { type: "undo" }
  | { type: "batch"; intents: Intent[] }
  | { type: "device"; device: Device }
  | { type: "seat"; seat: Seat | null }
  | { type: "chat"; text: string };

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
  batch: { results: Outcome[] };
}

export type Outcome<T extends Intent["type"] = Intent["type"]> =
  Refusal | ({ ok: true } & (T extends keyof Additions ? Additions[T] : unknown));

/** An outcome, with the host's tick at which it came about. */
export type Result<T extends Intent["type"] = Intent["type"]> = Outcome<T> & { tick: number };
