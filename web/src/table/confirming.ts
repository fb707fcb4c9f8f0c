// Asking before what cannot be undone: showing what a zone hides, or putting a piece out of one's sight.
import type { Intent } from "../net";
import { confirmDanger } from "../widgets/dialog";

/** The host carries these out as given, unless they ask it to stop at a slip. It stops the others by itself. */
const exact = new Set<string>(["zone", "unzone", "undo", "redo", "set", "reparent", "spawn", "batch"]);

/** A title and a button, by the key of the host's refusal. */
const questions: Record<string, [title: string, label: string] | undefined> = {
  "may-uncover": ["Reveal what the zone hides?", "Reveal"],
  "would-lose": ["Put it out of your sight?", "Put it there"],
  "would-spill": ["Show it to the others?", "Show"],
};

/** Has the host refuse an intent as `unconfirmed` if it would be such a slip. */
export const careful = <T extends Intent>(intent: T): T =>
  exact.has(intent.type) ? { confirmed: false, ...intent } : intent;

/** Asks the player whether to go ahead with what the host has refused as `unconfirmed`. */
export function confirmSlip({ key = "", message }: { key?: string; message: string }): Promise<boolean> {
  const [title, label] = questions[key] ?? ["Go ahead?", "Go ahead"];
  return confirmDanger(title, message, label);
}
