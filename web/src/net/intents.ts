// What a player may ask of the host, and its answers.

import type { Intent, Outcome, RefusalFields } from "./generated/intents";

export * from "./generated/intents";

export interface Refusal extends RefusalFields {
  ok: false;
}

/** An outcome, with the host's tick at which it came about. */
export type Result<T extends Intent["type"] = Intent["type"]> = Outcome<T> & { tick: number };
