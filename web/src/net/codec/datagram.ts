import type { Quat, Vec3 } from "../generated/scene";
import { KIND_INPUT, KIND_PONG, KIND_SNAPSHOT } from "../generated/transport";

export type { Quat, Vec3 };

/** A datagram's first byte. */
export const KIND = { snapshot: KIND_SNAPSHOT, pong: KIND_PONG, input: KIND_INPUT } as const;

/** Where a handle's entity or marker is, in its parent's space. */
export interface Pose {
  handle: number;
  position: Vec3;
  rotation: Quat;
  /** It stays there until further notice. */
  resting: boolean;
}

/** A duplicate snapshot has no poses, nor has one that comes too late to be read. */
export type Datagram =
  { kind: "snapshot"; tick: number; poses: Pose[] } | { kind: "pong"; tick: number; sent: number };

/** The snapshots that a client holds: bit n of the 64 `bits` stands for number `seq - n`. */
export interface Ack {
  seq: number;
  bits: bigint;
}

export class DatagramError extends Error {
  override name = "DatagramError";

  constructor(cause: string) {
    super(`malformed datagram: ${cause}`);
  }
}

/** Whether tick `a` comes after tick `b`, on a 32-bit clock that wraps. */
export function newer(a: number, b: number): boolean {
  return ((a - b) | 0) > 0;
}

export function fitsFloat32(position: readonly number[]): boolean {
  return position.every((x) => Math.abs(x) <= 3.4028234663852886e38);
}
