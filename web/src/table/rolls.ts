import { t } from "../language";
import type { LogLine } from "../net";
import { plainText } from "../widgets/rich-text";
import { textOf } from "./log-text";
import { scriptMessageOf } from "./script-message";

export interface Roll {
  /** A die shows a value, or else the word in `face`. A custom one has values of its own. */
  dice: { kind: string; custom?: boolean; value?: number; face?: string }[];
  /** Given for more than one die, if any shows a number. */
  sum?: number;
}

/** The roll that a line reports. Only the host gives a line a key, so nobody can type a roll. */
export function rollOf({ key, values }: LogLine): Roll | undefined {
  return key === "rolled" || key === "rolled-many" ? (values as Roll | undefined) : undefined;
}

export interface FormulaRoll {
  formula: string;
  /** Each term's dice in square brackets, and those that do not count in round ones. */
  working: string;
  total: number;
  /** The roller's own words on what it is for. */
  reason?: string;
}

/** The same for a formula that the host has rolled. */
export function formulaOf({ key, values }: LogLine): FormulaRoll | undefined {
  return /^formulas\.(secretly-)?rolled(-for)?$/.test(key ?? "")
    ? (values as FormulaRoll | undefined)
    : undefined;
}

export const isRoll = (line: LogLine) => (rollOf(line) ?? formulaOf(line)) !== undefined;

/** A line as plain words, with who said it to whom. */
export function spoken(line: LogLine): string {
  const { chat, name, toName } = line;
  const text = textOf(line);
  const message = scriptMessageOf(line);
  if (message) return plainText(message.spans);
  if (!chat) return text;
  return toName
    ? t("{name} to {listener}: {text}", { name: name ?? "", listener: toName, text })
    : `${name}: ${text}`;
}
