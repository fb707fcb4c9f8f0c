import type { BufferGeometry, Material } from "three";
import type { Finish } from "./material";
import type { Piece, Prefab, Triple } from "./piece";

/** What to draw for a piece. Pieces with the same key are instances of the same parts. */
export interface Look {
  key: string;
  /** Geometry fills the unit cube. A tinted part takes the piece's colour as its instance colour. */
  parts: { geometry: BufferGeometry; material: Material; tinted: boolean }[];
  /** Two numbers for the instanced attribute `cell`: where this piece's picture is in a shared atlas. */
  cell?: readonly number[];
}

/** How to build one look. Making a design is cheap; `model` runs only for a look that is not cached. */
export interface Design {
  /** Everything that `model` depends on. Designs with equal shapes and finishes share a look. */
  shape: unknown;
  model(): BufferGeometry;
  finish: Finish;
  cell?: readonly number[];
}

/** A piece with its prefab's defaults filled in. */
export type Subject = Piece & { size: Triple; color: string };

export type Designer = (piece: Subject, prefab: Prefab) => Design;

/** A designer for a look that is the same on every piece. */
export function fixed(shape: string, finish: Finish, model: () => BufferGeometry): Designer {
  return () => ({ shape, finish, model });
}

/** Rounds each axis to a power of two, so that pieces of about one size share their bevels and a draw call. */
export function roughly([x, y, z]: Triple): Triple {
  const round = (length: number) => 2 ** Math.round(Math.log2(length));
  return [round(x), round(y), round(z)];
}
