import {
  type CardFields,
  DECK_PITCH,
  type Entity,
  type Grid,
  type Model,
  type Picture,
  type Prefab,
  STACK_PITCH,
  TALLEST_DECK,
  TALLEST_STACK,
  THINNEST_DECK,
} from "../../net";

export type Triple = readonly [number, number, number];

export type { Prefab };

/** The fields of an entity that decide how it looks. */
export interface Piece {
  id?: string;
  prefab?: string;
  size?: Triple;
  color?: string;
  label?: string;
  text?: string;
  face?: string;
  image?: Picture;
  back?: Picture;
  outline?: Entity["outline"];
  unfolded?: boolean;
  fields?: CardFields;
  tiled?: boolean;
  hideWhenFaceDown?: boolean;
  model?: Model;
  value?: number;
  values?: readonly string[];
  count?: number;
  /** What a deck or bag holds, where a variant stands in for a view with a `count`. */
  contents?: readonly unknown[];
  infinite?: boolean;
  grid?: Grid;
  snaps?: readonly { position: Triple; yaw?: number }[];
}

/** How much a deck or bag holds. */
export function countOf(piece: Piece): number {
  return piece.count ?? piece.contents?.length ?? 0;
}

const deckHeight = (cards: number) => Math.min(Math.max(THINNEST_DECK, DECK_PITCH * cards), TALLEST_DECK);

/** The size by which to scale a look, before the entity's world scale. */
export function sizeOf(piece: Piece, prefab: Prefab | undefined): Triple {
  // A view's size already counts the chips or cards.
  if (piece.size) return piece.size;
  const size = prefab?.size ?? [1, 1, 1];
  if (prefab?.kind === "chip") return [size[0], size[1] * Math.max(1, piece.count ?? 1), size[2]];
  if (prefab?.kind === "deck" && prefab.tile && countOf(piece) > 0)
    return [size[0], Math.min(size[1] + STACK_PITCH * (countOf(piece) - 1), TALLEST_STACK), size[2]];
  if (prefab?.kind === "deck") return [size[0], deckHeight(countOf(piece)), size[2]];
  return size;
}
