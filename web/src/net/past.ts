import type { Seek } from "./generated/wire";
import type { Intent, Reason } from "./intents";
import type { PastReply } from "./messages";
import { Replica } from "./replica";

export type { Seek };

/** The table at one time. Its `replica` has no log and no markers, and its cards have ids of their own. */
export type Past = NonNullable<PastReply["past"]> & { ok: true; replica: Replica };

export type PastResult =
  Past | ({ ok: false; reason: Reason; message: string } & Pick<PastReply, "key" | "values">);

/** What receives the host's updates and poses in place of a client's replica. */
export interface Detour extends Pick<Replica, "apply" | "move" | "isPointer"> {
  /** Says why an intent cannot be sent meanwhile, if it cannot. */
  forbids(intent: Intent): string | undefined;
}

export function pastOf({ past, reason, message = "", key, values }: PastReply): PastResult {
  if (!past) return { ok: false, reason: reason as Reason, message, key, values };
  const replica = new Replica();
  replica.apply(past.table);
  return { ...past, ok: true, replica };
}
