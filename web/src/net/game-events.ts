// The game's events of docs/manual/events.md, each kind with its own fields.

import type { GameEventFields } from "./generated/scene";

type Field = keyof GameEventFields;

/** `player` is who did it, and is missing for the host, a script and a mere bump. */
type Of<Kind extends string, Always extends Field, Sometimes extends Field = never> = { kind: Kind } & {
  [Name in Always]-?: NonNullable<GameEventFields[Name]>;
} & Pick<GameEventFields, "player" | Sometimes>;

/** Something that happened in the game, as far as this player may know of it. */
export type GameEvent =
  | Of<"table-set", never>
  | Of<"left", never, "entity" | "zone" | "container">
  | Of<"drawn", "seat", "entity" | "container">
  | Of<"played", "seat", "entity" | "to" | "face" | "label">
  | Of<"flipped", never, "entity">
  | Of<"moved", "entity" | "to", "from">
  | Of<"entered", never, "entity" | "zone" | "container">
  | Of<"shuffled", never, "entity">
  | Of<"rested", "entity" | "to">
  | Of<"rolled", never, "dice" | "total" | "formula" | "secret">
  | Of<"counted", "entity" | "before" | "value">
  | Of<"scored", "seat" | "before" | "value">
  | Of<"turn-began", "seat" | "round", "previous">;
