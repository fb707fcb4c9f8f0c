// The TypeScript SDK: a client of docs/manual/protocol.md that needs no DOM and no renderer.

export { parseRoomLink, type RoomAddress } from "./address";
export { type AnimationChange, layerTime } from "./animation";
export {
  Client,
  type ClientEvents,
  type ClientOptions,
  ConnectionError,
  type ConnectionState,
  type ConnectionStats,
} from "./client";
export type { GameEvent } from "./game-events";
export type * from "./generated/catalog";
export * from "./generated/constants";
export type * from "./generated/controls";
export type * from "./generated/importers";
export type * from "./generated/sheet";
export * from "./intents";
export type { Bye, ByeReason, RecordKind, Records, SingleKind, SingleRecords, Transport } from "./messages";
export { type Drawn, Motion } from "./motion";
export type { Past, PastResult, Seek } from "./past";
export { Replica, type ReplicaEvents } from "./replica";
export * from "./scene";
export type { Streams } from "./streams";
export * from "./transform";
