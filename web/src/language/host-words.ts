import { locale, t } from ".";
import { contract } from "./contractions";
import { LABELS, SENTENCES, type Slots, TERMS } from "./generated/host";

/** A sentence or a phrase of the host's, without its English. */
export interface Said {
  key?: string;
  values?: Record<string, unknown> | null;
  phrases?: Record<string, unknown> | null;
}

/** The page lacks a key or a value. Half a translation would be worse than the host's English. */
class Unknown extends Error {}

function known<T>(value: T | undefined): T {
  if (value === undefined) throw new Unknown();
  return value;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

function listOf(value: unknown): unknown[] {
  return known(Array.isArray(value) ? value : undefined);
}

function phrase(value: unknown): string {
  const { key, values } = known(isRecord(value) ? value : undefined);
  const own = isRecord(values) ? values : {};
  if (key === "list")
    return new Intl.ListFormat(locale, { style: "narrow" }).format(listOf(own.items).map(phrase));
  const slots = new Values(own);
  return contract(known(SENTENCES.get(String(key)))(slots), slots.phrases);
}

function die(value: unknown): string {
  const { kind, custom, value: number, face = "" } = known(isRecord(value) ? value : undefined);
  const shown =
    typeof number === "number"
      ? number.toLocaleString(locale, { useGrouping: false, maximumFractionDigits: 4 })
      : face;
  return `${shown} (${custom ? t("custom {kind}", { kind: String(kind) }) : kind})`;
}

export function label(english: string): string {
  return LABELS.get(english)?.() ?? english;
}

class Values implements Slots {
  /** Those that the sentence has asked for. */
  readonly phrases: string[] = [];

  constructor(private readonly values: Record<string, unknown>) {}

  text(name: string): string {
    const value = this.values[name];
    return known(typeof value === "string" ? value : undefined);
  }

  number(name: string): number {
    const value = this.values[name];
    return known(typeof value === "number" ? value : undefined);
  }

  term(name: string): string {
    return known(TERMS.get(this.text(name)))();
  }

  label(name: string): string {
    return label(this.text(name));
  }

  phrase(name: string): string {
    const text = phrase(this.values[name]);
    this.phrases.push(text);
    return text;
  }

  dice(name: string): string {
    return listOf(this.values[name]).map(die).join(" + ");
  }
}

/** Words all of a sentence, or nothing. */
export function word({ key, values, phrases }: Said): string | undefined {
  try {
    return phrase({ key, values: { ...values, ...phrases } });
  } catch (error) {
    if (error instanceof Unknown) return undefined;
    throw error;
  }
}
