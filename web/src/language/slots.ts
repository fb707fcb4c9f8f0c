// The slots of a sentence, as the host's package words writes them: `{name}` and `{count|a card|# cards}`.

export interface Slot {
  name: string;
  /** The wordings for one and for any other number. */
  forms?: [one: string, many: string];
}

/** The names of a sentence's slots, for the compiler. */
export type SlotNames<S extends string> = S extends `${string}{${infer Inside}}${infer Rest}`
  ? (Inside extends `${infer Name}|${string}` ? Name : Inside) | SlotNames<Rest>
  : never;

const slotPattern = /\{(\w+)(?:\|([^|{}]+)\|([^|{}]+))?\}/g;

/** Cuts a sentence into its text and its slots. Braces that make no slot are text. */
export function parse(sentence: string): (string | Slot)[] {
  const parts: (string | Slot)[] = [];
  let end = 0;
  for (const { 0: whole, 1: name, 2: one, 3: many, index } of sentence.matchAll(slotPattern)) {
    if (index > end) parts.push(sentence.slice(end, index));
    parts.push(one ? { name, forms: [one, many] } : { name });
    end = index + whole.length;
  }
  if (end < sentence.length) parts.push(sentence.slice(end));
  return parts;
}
