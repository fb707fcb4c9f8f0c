import { MIN_WIDTH } from "../generated/transport";

/** The odds that `number` uses, from the index that it is given. */
export const LENGTH_ODDS = 16;

/**
 * Reads a binary range code. Each entry of `model` is the adaptive odds of one yes-or-no question: its
 * top 12 bits are the chance of a no, in 4,096ths above one half, and its low 4 count the answers.
 */
export class RangeReader {
  readonly #data: Uint8Array;
  readonly #model: Int16Array;
  #next = 0;
  #offset = 0;
  #width = 2 ** 32 - 1;

  constructor(data: Uint8Array, model: Int16Array) {
    this.#data = data;
    this.#model = model;
    for (let i = 0; i < 4; i++) this.#shift();
  }

  /** Whether the reader stands where the writer finished. */
  get finished(): boolean {
    return this.#next === this.#data.length + 3;
  }

  flag(odds: number): boolean {
    const chance = (this.#model[odds] >> 4) + 2048;
    const count = this.#model[odds] & 15;
    const split = (this.#width >>> 12) * chance;
    const yes = this.#offset >= split;
    if (yes) this.#narrow(split, this.#width - split);
    else this.#narrow(0, split);
    const learnt = chance + Math.trunc(((yes ? 0 : 4096) - chance) / (count < 15 ? count + 2 : 32));
    this.#model[odds] = ((learnt - 2048) << 4) | Math.min(count + 1, 15);
    return yes;
  }

  /** Up to 53 bits at even odds. */
  raw(bits: number): number {
    let value = 0;
    for (let left = bits; left > 0; left -= 8) {
      const step = Math.min(left, 8);
      const width = this.#width >>> step;
      const digit = Math.min(Math.floor(this.#offset / width), (1 << step) - 1);
      this.#narrow(digit * width, width);
      value = value * (1 << step) + digit;
    }
    return value;
  }

  /** A value below `size`, a power of two, as a path of flags from `tree + 1`. */
  choice(tree: number, size: number): number {
    let node = 1;
    while (node < size) node = node * 2 + (this.flag(tree + node) ? 1 : 0);
    return node - size;
  }

  number(tree: number): number {
    let length = this.choice(tree, LENGTH_ODDS);
    if (length === 15) length += this.raw(5);
    return length === 0 ? 0 : powerOfTwo(length - 1) + this.raw(length - 1);
  }

  signed(tree: number): number {
    return this.sign(this.number(tree));
  }

  /** Gives a size its sign, which travels unless the size is 0. */
  sign(size: number): number {
    return size !== 0 && this.raw(1) === 1 ? -size : size;
  }

  #narrow(offset: number, width: number): void {
    this.#offset -= offset;
    for (this.#width = width; this.#width < MIN_WIDTH; this.#width *= 256) this.#shift();
  }

  #shift(): void {
    const byte = this.#next < this.#data.length ? this.#data[this.#next] : 0;
    this.#offset = ((this.#offset << 8) | byte) >>> 0;
    this.#next++;
  }
}

/** Exact up to 2^60, which the language does not promise of `**`. */
export function powerOfTwo(exponent: number): number {
  return exponent <= 30 ? 1 << exponent : 0x40000000 * (1 << (exponent - 30));
}
