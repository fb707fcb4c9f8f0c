import type { Vec3 } from "./datagram";
import { bitLength, LENGTH_ODDS, type RangeReader } from "./range-reader";

/** The grain with float32 positions. The others are 0, coarse, and 1, fine. */
export const EXACT = 2;
/** How many expected lengths of a residual the model tells apart. */
export const LEVELS = 10;
const GUESSES = 4;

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
  gap: allot(LENGTH_ODDS),
  zoom: allot(LENGTH_ODDS),
  latest: allot(LENGTH_ODDS),
  earlier: allot(LENGTH_ODDS),
  wholeTurn: allot(3 * LENGTH_ODDS),
  wholePosition: allot(3 * LENGTH_ODDS),
  residual: allot(6 * LEVELS * LENGTH_ODDS),
} as const;
export const MODEL_SIZE = allotted;

/** The parts of a pose that are each predicted by a guess of their own. */
export const PART = { height: 0, ground: 1, spin: 2 } as const;
export const GUESS = { still: 0, half: 1, steady: 2, curved: 3 } as const;

/** What a baseline tells about the record that builds on it. */
export interface Context {
  level: number;
  heightGuess: number;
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
  /** Snapshots further back to a pose before that. */
  earlier = 1;
  readonly guess: Vec3 = [0, 0, 0];
  largest = 0;
  /** Steps from the prediction, or from zero in a whole pose. An exact position is float32 bits. */
  readonly turn: Vec3 = [0, 0, 0];
  readonly position: Vec3 = [0, 0, 0];
  readonly #reader: RangeReader;

  constructor(reader: RangeReader, base: number) {
    this.#reader = reader;
    this.latest = base;
  }

  get whole(): boolean {
    return this.grain === EXACT || this.latest === 0;
  }

  get needsEarlier(): boolean {
    const [height, ground, spin] = this.guess;
    return height !== GUESS.still || spin !== GUESS.still || ground === GUESS.half || ground === GUESS.steady;
  }

  readHead(): void {
    const reader = this.#reader;
    this.handle += 1 + reader.number(ODDS.gap);
    this.resting = reader.flag(ODDS.resting);
    this.grain = reader.choice(ODDS.grain + (this.resting ? 4 : 0), 4);
    if (this.grain >= EXACT) return;
    if (!reader.flag(ODDS.sameZoom)) this.zoom = reader.number(ODDS.zoom);
    if (!reader.flag(ODDS.sameLatest)) this.latest = reader.number(ODDS.latest);
  }

  readWhole(): void {
    const reader = this.#reader;
    this.largest = reader.choice(ODDS.largest, 4);
    for (let i = 0; i < 3; i++) this.turn[i] = reader.signed(ODDS.wholeTurn + i * LENGTH_ODDS);
    for (let i = 0; i < 3; i++) {
      this.position[i] =
        this.grain === EXACT ? reader.raw(32) : reader.signed(ODDS.wholePosition + i * LENGTH_ODDS);
    }
  }

  readPredicted(baseline: Context): void {
    const reader = this.#reader;
    let context = baseline.heightGuess;
    for (let part = 0; part < 3; part++) {
      context = reader.choice(ODDS.guess + (part * GUESSES + context) * GUESSES, GUESSES);
      this.guess[part] = context;
    }
    if (this.needsEarlier && !reader.flag(ODDS.sameEarlier)) this.earlier = reader.number(ODDS.earlier);
    let level = baseline.level;
    for (let i = 0; i < 6; i++) {
      const steps = reader.signed(ODDS.residual + (i * LEVELS + Math.min(level, LEVELS - 1)) * LENGTH_ODDS);
      (i < 3 ? this.turn : this.position)[AXES[i % 3]] = steps;
      level = i === 0 ? bitLength(steps) : (level + bitLength(steps) + 1) >> 1;
    }
  }
}
