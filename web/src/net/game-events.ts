// The game's events of docs/manual/events.md, each kind with its own fields.

import type { GameEventFields, GameEventKind } from "./generated/scene";

type Field = keyof GameEventFields;

/** `player` is who did it, and is missing for the host, a script and a mere bump. */
type Has<Always extends Field, Sometimes extends Field = never> = {
  [Name in Always]-?: NonNullable<GameEventFields[Name]>;
} & Pick<GameEventFields, "player" | Sometimes>;

interface FieldsByKind {
  "table-set": Has<never>;
  left: Has<never, "entity" | "zone" | "container">;
  drawn: Has<"seat", "entity" | "container">;
  played: Has<"seat", "entity" | "to" | "face" | "label">;
  flipped: Has<never, "entity">;
  moved: Has<"entity" | "to", "from">;
  entered: Has<never, "entity" | "zone" | "container">;
  shuffled: Has<never, "entity">;
  rested: Has<"entity" | "to">;
  rolled: Has<never, "dice" | "total" | "formula" | "secret">;
  counted: Has<"entity" | "before" | "value">;
  scored: Has<"seat" | "before" | "value">;
  "turn-began": Has<"seat" | "round", "previous">;
}

/** Something that happened in the game, as far as this player may know of it. */
export type GameEvent = { [Kind in GameEventKind]: { kind: Kind } & FieldsByKind[Kind] }[GameEventKind];
