import { locale } from "../../language";
import type { Traits } from "../../net";

const suits = "SHCD";
const ranks = "23456789TJQKA";

function standing({ face = "" }: Traits): number {
  const [rank, suit] = [ranks.indexOf(face[0]), suits.indexOf(face[1])];
  return face.length === 2 && rank >= 0 && suit >= 0
    ? suit * ranks.length + rank
    : suits.length * ranks.length;
}

/** Standard cards by suit and rank, and then all others by name. */
export function byFace(a: Traits, b: Traits): number {
  const name = ({ label, face, text }: Traits) => label || face || text || "";
  return standing(a) - standing(b) || name(a).localeCompare(name(b), locale, { numeric: true });
}
