// The scene format, and what a peer is shown of a room. A field that is left out has its default.

import type { PlacedMarker, PlacedView, Placement, Pose, Transform } from "./generated/scene";

export * from "./generated/scene";

/** An entity as this player may see it, without its transform. */
export type View = Omit<PlacedView, keyof Placement>;

/** A replica's entity. A change replaces the object; only `local` is written in place. */
export interface Entity extends Readonly<View> {
  /** The host's newest local transform. Draw from `Motion` instead. */
  readonly local: Transform;
}

export type MarkerView = Omit<PlacedMarker, keyof Pose>;

/** A player's pointer or hand. */
export interface Marker extends Readonly<MarkerView> {
  readonly local: Transform;
}
