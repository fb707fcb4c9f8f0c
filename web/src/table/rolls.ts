import type { LogLine } from "../net";

export interface Roll {
  /** A die that would not lie flat has no value. */
  dice: { kind: string; value?: number }[];
  /** Given for more than one die. */
  sum?: number;
}

/** The roll that a line reports. Only the host gives a line a key, so nobody can type a roll. */
export function rollOf({ key, values }: LogLine): Roll | undefined {
  return key === "rolled" || key === "rolled-many" ? (values as Roll | undefined) : undefined;
}
