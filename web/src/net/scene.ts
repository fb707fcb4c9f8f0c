// The scene format, and what a peer is shown of a room. A field that is left out has its default.

import type { Animation } from "./animation";
import type { Pose, Quat, Transform, Vec3 } from "./transform";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Every seat, clockwise from the near side. */
export const SEATS = [
  "white",
  "brown",
  "red",
  "orange",
  "yellow",
  "green",
  "teal",
  "blue",
  "purple",
  "pink",
] as const;
export type Seat = (typeof SEATS)[number];

export type BodyType = "dynamic" | "kinematic" | "static";
export type EffectiveBodyType = BodyType | "welded";
export type Role = "owner" | "player" | "spectator";
export type Device = "desktop" | "vr";
export type MarkerKind = "pointer" | "left" | "right";

export interface Snap {
  position: Vec3;
  yaw?: number;
  radius?: number;
  occupied?: "stack" | "aside";
}

export interface Grid {
  kind: "square" | "hex";
  cell: number;
  columns: number;
  rows: number;
  occupied?: "stack" | "aside";
  drawn?: boolean;
}

/** An image asset, or one cell of a sheet. Cells run along rows from the top left. */
export interface Picture {
  asset: string;
  columns?: number;
  rows?: number;
  cell?: number;
}

/** A GLB asset, drawn so that its bounds fill the entity's size. */
export interface Model {
  asset: string;
  texture?: string;
  /** Its own triangles are its collider while it is static. */
  mesh?: boolean;
}

/** The fields that an entity has alike in a file and in a replica. */
export interface Traits {
  label?: string;
  /** Left out where it is the prefab's. */
  size?: Vec3;
  color?: string;
  bodyType?: BodyType;
  locked?: boolean;
  weld?: boolean;
  scenery?: boolean;
  syncParent?: boolean;
  mass?: number;
  friction?: number;
  bounce?: number;
  metadata?: Record<string, Json>;
  face?: string;
  text?: string;
  image?: Picture;
  back?: Picture;
  model?: Model;
  value?: number;
  count?: number;
  infinite?: boolean;
  /** How many of its states come before the one that it is in. */
  state?: number;
  hand?: Seat;
  /** A card in a hand that is turned towards everyone. */
  shown?: boolean;
  /** A deck that play has made. It goes with its last card. */
  pile?: boolean;
  snaps?: Snap[];
  grid?: Grid;
}

/** A piece as a file describes it. */
export interface SceneEntity extends Traits, Partial<Transform> {
  id?: string;
  prefab: string;
  parent?: string;
  faceUp?: boolean;
  contents?: SceneEntity[];
  states?: SceneEntity[];
}

export interface Table {
  /** Along X and Z. */
  size?: [number, number];
  color?: string;
}

export interface Zone {
  id: string;
  kind: "restricted" | "hidden" | "hand";
  label?: string;
  position: Vec3;
  rotation?: Quat;
  size: Vec3;
  seats: Seat[];
}

export interface Joint {
  id: string;
  kind: "fixed" | "hinge" | "rope" | "spring";
  a: string;
  b: string;
  anchor?: Vec3;
  axis?: Vec3;
  limits?: [number, number];
  length?: number;
  stiffness?: number;
  frames?: [Pose, Pose];
}

export interface Scene {
  version?: number;
  snaps?: Snap[];
  name?: string;
  description?: string;
  table?: Table;
  seats?: { seat: Seat; label?: string }[];
  entities: SceneEntity[];
  zones?: Zone[];
  joints?: Joint[];
  prefabs?: { name: string; entities: SceneEntity[]; joints?: Joint[] }[];
}

/** An entity as this player may see it, without its transform. */
export interface View extends Traits {
  id: string;
  prefab: string;
  parent?: string;
  /** Rule B1; left out when it is `dynamic`. */
  effectiveBodyType?: EffectiveBodyType;
  /** Given if it has more than one state. */
  stateCount?: number;
  heldBy?: string;
  owner?: string;
  ownerLock?: boolean;
  animation?: Animation;
  /** Given to its holder, or the player whose avatar it is. */
  stream?: number;
}

/** A replica's entity. A change replaces the object; only `local` is written in place. */
export interface Entity extends Readonly<View> {
  /** The host's newest local transform. Draw from `Motion` instead. */
  readonly local: Transform;
}

export interface MarkerView {
  id: string;
  player: string;
  kind: MarkerKind;
  parent?: string;
}

/** A player's pointer or hand. */
export interface Marker extends Readonly<MarkerView> {
  readonly local: Transform;
}

export interface Player {
  id: string;
  name: string;
  seat?: Seat;
  role: Role;
  device?: Device;
  solidHands?: boolean;
  connected?: boolean;
  avatar?: string;
}

/** A seat. Its pose is where a seated player's head is, with -Z facing the table. */
export interface SeatView extends Pose {
  seat: Seat;
  label?: string;
  suggested?: boolean;
  player?: string;
  reserved?: boolean;
}

export interface Settings {
  name: string;
  table: Table;
  editMode?: boolean;
  closed?: boolean;
  denied?: string[];
  /** The table's own snap points, in world space. */
  snaps?: Snap[];
  /** The names of the room's own prefabs. */
  prefabs?: string[];
  seats: SeatView[];
}

export interface LogLine {
  n: number;
  /** Unix milliseconds. */
  time: number;
  /** Plain text, never markup. */
  text: string;
  chat?: boolean;
  player?: string;
  name?: string;
  seat?: Seat;
}

/** Something that happened once and is not kept. */
export interface RoomEvent {
  name: string;
  player?: string;
  entity?: string;
  data?: Json;
}
