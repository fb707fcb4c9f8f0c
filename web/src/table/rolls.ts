import type { LogLine } from "../net";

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
