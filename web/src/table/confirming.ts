// Asking before what cannot be undone: showing a secret, or putting a piece out of one's sight.

import { newGesture, sendTogether } from "../actions/batches";
import { t } from "../language";
import type { Client, Intent, Result } from "../net";
import { confirmDanger } from "../widgets/dialog";

/** The host carries these out as given, unless they ask it to stop at a slip. It stops the others by itself. */
const exact = new Set<string>([
  "zone",
  "unzone",
  "undo",
  "redo",
  "set",
  "reparent",
  "delete",
  "spawn",
  "batch",
]);

/** A title and a button, by the key of the host's refusal. */
const questions: Record<string, [title: string, label: string] | undefined> = {
  "may-uncover": [t("Reveal what the zone hides?"), t("Reveal")],
  "would-lose": [t("Put it out of your sight?"), t("Put it there")],
  "would-spill": [t("Show it to the others?"), t("Show")],
  "would-show": [t("Show it to the others?"), t("Show")],
  "would-turn-up": [t("Turn it face up?"), t("Turn it up")],
};

/** Has the host refuse an intent as `unconfirmed` if it would be such a slip. */
export const careful = <T extends Intent>(intent: T): T =>
  exact.has(intent.type) ? { confirmed: false, ...intent } : intent;

const confirmed = <T extends Intent>(intent: T): T => ({ ...intent, confirmed: true });

/** Asks the player whether to go ahead with what the host has refused as `unconfirmed`. */
export function confirmSlip({ key = "", message }: { key?: string; message: string }): Promise<boolean> {
  const [title, label] = questions[key] ?? [t("Go ahead?"), t("Go ahead")];
  return confirmDanger(title, message, label);
}

/** Sends intents together. It asks once about those that would slip, and on a yes sends them again. */
export async function sendAsking(
  client: Pick<Client, "send">,
  intents: Intent[],
  confirm: typeof confirmSlip,
): Promise<Result[]> {
  const gesture = newGesture();
  const results = await sendTogether({ send: (intent) => client.send(careful(intent)) }, intents, gesture);
  const slips = results.flatMap((result, at) =>
    !result.ok && result.reason === "unconfirmed" ? [{ at, result }] : [],
  );
  if (slips.length === 0 || !(await confirm(slips[0].result))) return results;
  const again = await sendTogether(
    { send: (intent) => client.send(confirmed(intent)) },
    slips.map(({ at }) => intents[at]),
    gesture,
  );
  for (const [n, { at }] of slips.entries()) results[at] = again[n];
  return results;
}
