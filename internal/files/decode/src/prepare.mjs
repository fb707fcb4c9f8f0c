// Rewrites a WebAssembly module for the host. Go cannot interrupt compiled code, so a long loop would hold up the
// collector and with it every room. Each loop is made to count its turns, and to call the host now and then.

/** As turnsPerPause in instance.go. It is a power of two. */
const TURNS_PER_PAUSE = 1 << 16;

const [TYPES, IMPORTS, GLOBALS, EXPORTS, CODE] = [1, 2, 6, 7, 10];

class Reader {
  at = 0;
  constructor(bytes) {
    this.bytes = bytes;
  }
  get done() {
    return this.at >= this.bytes.length;
  }
  byte() {
    return this.bytes[this.at++];
  }
  number() {
    let value = 0;
    for (let scale = 1, byte = 128; byte & 128; scale *= 128) {
      byte = this.byte();
      value += (byte & 127) * scale;
    }
    return value;
  }
  take(length = this.number()) {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
  list(item) {
    return Array.from({ length: this.number() }, item);
  }
}

const number = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...number(n >>> 7)]);
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const sized = (bytes) => join(number(bytes.length), bytes);
const list = (items) => join(number(items.length), Buffer.concat(items));

/** How many numbers follow an instruction that has only those. */
function operands(code) {
  if (code === 0x11 || (code >= 0x28 && code <= 0x3e)) return 2;
  const one = [0x02, 0x03, 0x04, 0x0c, 0x0d, 0x10, 0xd0, 0xd2].includes(code);
  if (one || (code >= 0x20 && code <= 0x26) || (code >= 0x3f && code <= 0x42)) return 1;
  if ([0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b, 0xd1].includes(code) || (code >= 0x45 && code <= 0xc4)) return 0;
  throw new Error(`the instruction 0x${code.toString(16)} is unknown`);
}

/** Returns a function's body with some instructions at the start of each loop. */
function withinLoops(body, inserted) {
  const reader = new Reader(body);
  reader.list(() => [reader.number(), reader.byte()]);
  const parts = [];
  let copied = 0;
  while (!reader.done) {
    const code = reader.byte();
    let numbers = 0;
    if (code === 0x43 || code === 0x44) reader.take(code === 0x43 ? 4 : 8);
    else if (code === 0x0e) numbers = reader.number() + 1;
    else if (code === 0xfc) numbers = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1, 2, 1, 2, 1, 1, 1][reader.number()];
    else numbers = operands(code);
    while (numbers-- > 0) reader.number();
    if (code !== 0x03) continue;
    parts.push(body.subarray(copied, reader.at), inserted);
    copied = reader.at;
  }
  return Buffer.concat([...parts, body.subarray(copied)]);
}

/**
 * Gives imports and exports their full names, and makes the loops call the import `pause` with 0. That must take one
 * number, and do nothing for 0. Calling an import that is there keeps every function's index.
 */
export function prepare(wasm, { imports = {}, exports = {}, pause }) {
  const reader = new Reader(wasm);
  const out = [reader.take(8)];
  let results, call, counter;
  while (!reader.done) {
    const id = reader.byte();
    let body = reader.take();
    const section = new Reader(body);
    const renamed = (names) => {
      const name = String(section.take());
      return names[name] ?? name;
    };
    if (id === TYPES) results = section.list(() => [section.byte(), section.take(), section.take()][2].length);
    if (id === IMPORTS)
      body = list(
        section.list((_, index) => {
          const [module, name, kind, type] = [section.take(), renamed(imports), section.byte(), section.number()];
          if (kind !== 0) throw new Error(`the import ${name} is no function`);
          if (name === pause) call = [0x41, 0, 0x10, ...number(index), ...Array(results[type]).fill(0x1a)];
          return join(sized(module), sized(join(name)), [kind], number(type));
        }),
      );
    if (id === GLOBALS) {
      counter = number(section.number());
      body = join(number(new Reader(counter).number() + 1), body.subarray(section.at), [0x7f, 1, 0x41, 0, 0x0b]);
    }
    if (id === EXPORTS)
      body = list(section.list(() => join(sized(join(renamed(exports))), [section.byte()], number(section.number()))));
    if (id === CODE) {
      const count = [0x23, ...counter, 0x41, 1, 0x6a, 0x24, ...counter];
      const isDue = [0x23, ...counter, 0x41, ...number(TURNS_PER_PAUSE - 1), 0x71, 0x45];
      const inserted = join(count, isDue, [0x04, 0x40], call, [0x0b]);
      body = list(section.list(() => sized(withinLoops(section.take(), inserted))));
    }
    if (id !== 0) out.push(join([id], sized(body)));
  }
  const prepared = Buffer.concat(out);
  if (!WebAssembly.validate(prepared)) throw new Error("the rewritten module is not valid");
  return prepared;
}
