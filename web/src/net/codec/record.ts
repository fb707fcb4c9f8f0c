import { GUESSES, LEVELS } from "../generated/transport";
import type { Vec3 } from "./datagram";
import { LENGTH_ODDS, type RangeReader } from "./range-reader";

/** The grain with float32 positions. The others are 0, coarse, and 1, fine. */
export const EXACT = 2;

let allotted = 0;
function allot(odds: number): number {
  allotted += odds;
  return allotted - odds;
}

/** Where the odds of each question lie in a model. */
export const ODDS = {
  more: allot(1),
  resting: allot(1),
  sameZoom: allot(1),
  sameLatest: allot(1),
  sameEarlier: allot(1),
  grain: allot(2 * 4),
  largest: allot(4),
  guess: allot(3 * GUESSES * GUESSES),
  odd: allot(2 * 2),
  gap: allot(LENGTH_ODDS),
  zoom: allot(LENGTH_ODDS),
  latest: allot(LENGTH_ODDS),
  earlier: allot(LENGTH_ODDS),
  wholeTurn: allot(3 * LENGTH_ODDS),
  wholePosition: allot(3 * LENGTH_ODDS),
  residual: allot(6 * LEVELS * LENGTH_ODDS),
} as const;
export const MODEL_SIZE = allotted;

/** The parts of a pose that are each predicted by a guess of their own, in the order of travel. */
export const PART = { spin: 0, ground: 1, height: 2 } as const;
/** The guesses up to `steady` carry on at that many quarters of the latest speed. */
export const GUESS = { still: 0, steady: 4, chain: 5, curved: 6, landed: 7 } as const;

/** What a baseline tells about the record that builds on it. */
export interface Context {
  surprise: number;
  spinGuess: number;
}

/** The axes in the order in which their residuals travel. */
const AXES = [0, 2, 1];

/** Reads a snapshot's records one after another. A field that does not travel keeps its value. */
export class RecordCursor {
  handle = -1;
  resting = false;
  grain = 0;
  zoom = 0;
  /** Snapshots back to the baseline, or 0 for a whole pose. */
  latest: number;
  /** Snapshots further back to a pose before that, or 0 if there is none. */
  earlier = 1;
  readonly guess: Vec3 = [0, 0, 0];
  largest = 0;
  /** A whole rotation's smallest three parts, or the steps from the predicted rotation. */
  readonly turn: Vec3 = [0, 0, 0];
  /** A whole position in steps. */
  readonly place: Vec3 = [0, 0, 0];
  /** The steps from a predicted position, or the bits of an exact one's float32s. */
  readonly offset: Vec3 = [0, 0, 0];
  readonly #reader: RangeReader;

  constructor(reader: RangeReader, base: number) {
    this.#reader = reader;
    this.latest = base;
  }

  get whole(): boolean {
    return this.grain === EXACT || this.latest === 0;
  }

  readHead(): void {
    const reader = this.#reader;
    this.handle += 1 + reader.number(ODDS.gap);
    this.resting = reader.flag(ODDS.resting);
    this.grain = reader.choice(ODDS.grain + (this.resting ? 4 : 0), 4);
    if (this.grain >= EXACT) return;
    if (!reader.flag(ODDS.sameZoom)) this.zoom = reader.number(ODDS.zoom);
    if (!reader.flag(ODDS.sameLatest)) this.latest = reader.number(ODDS.latest);
    if (this.latest !== 0 && !reader.flag(ODDS.sameEarlier)) this.earlier = reader.number(ODDS.earlier);
  }

  readWhole(): void {
    const reader = this.#reader;
    this.largest = reader.choice(ODDS.largest, 4);
    for (let i = 0; i < 3; i++) this.turn[i] = reader.signed(ODDS.wholeTurn + i * LENGTH_ODDS);
    for (let i = 0; i < 3; i++) {
      if (this.grain === EXACT) this.offset[i] = reader.raw(32);
      else this.place[i] += reader.signed(ODDS.wholePosition + i * LENGTH_ODDS);
    }
  }

  readPredicted(latest: Context): void {
    const reader = this.#reader;
    for (let part = 0; part < 3; part++) {
      const context = part === PART.spin ? latest.spinGuess : this.guess[part - 1];
      this.guess[part] = reader.choice(ODDS.guess + (part * GUESSES + context) * GUESSES, GUESSES);
    }
    let expected = latest.surprise;
    let odd = false;
    for (let i = 0; i < 6; i++) {
      const level = expected >= 1 << (LEVELS - 1) ? LEVELS - 1 : 32 - Math.clz32(expected >> 1);
      const tree = ODDS.residual + (i * LEVELS + level) * LENGTH_ODDS;
      if (i % 3 === 0) odd = reader.flag(ODDS.odd + (i / 3) * 2 + Math.min(level, 1));
      let steps: number;
      if (i === 5 && this.guess[PART.height] === GUESS.still) steps = reader.signed(tree);
      else steps = reader.sign(2 * reader.number(tree) + (odd ? 1 : 0));
      (i < 3 ? this.turn : this.offset)[AXES[i % 3]] = steps;
      const size = Math.abs(steps);
      expected = Math.floor(i === 0 ? (expected + 3 * size) / 4 : (expected + size + 1) / 2);
    }
  }
}
