// Sending many intents as one step for undo.
import type { Client, Intent, Result } from "../net";

type Sender = Pick<Client, "send">;

/** Safely under the 16 KiB that a host takes in one intent by default. */
const batchBytes = 12_000;
/** Between batches, to stay under the host's limit of intents a second. */
const pauseMs = 15;

/** A name under which batches are one step for undo. */
export const newGesture = () => Math.random().toString(36).slice(2);

/** Splits intents into runs that each fit into one batch. */
export function batchesOf(intents: readonly Intent[]): Intent[][] {
  const batches: Intent[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const intent of intents) {
    const size = new TextEncoder().encode(JSON.stringify(intent)).length + 1;
    if (bytes + size > batchBytes) {
      batches.push([]);
      bytes = 0;
    }
    batches[batches.length - 1].push(intent);
    bytes += size;
  }
  return batches;
}

/** Sends any number of intents as one step for undo. It stops at a refusal, and gives the last result. */
export async function sendAsOne(
  sender: Sender,
  all: readonly Intent[],
  gesture = newGesture(),
): Promise<Result<"batch"> | undefined> {
  let result: Result<"batch"> | undefined;
  for (const intents of batchesOf(all)) {
    if (result) await new Promise((resolve) => setTimeout(resolve, pauseMs));
    result = await sender.send({ type: "batch", intents, gesture });
    if (!result.ok) break;
  }
  return result;
}

interface Waiting {
  intent: Intent;
  resolve(result: Result): void;
}

/**
 * Sends intents as one batch, and so as one step for undo. A batch that is refused, for its size or
 * for one of its parts, is sent again in halves. Each intent gets its own result: unlike
 * `sendAsOne`, it goes on past a refusal.
 */
export async function sendTogether(
  client: Sender,
  intents: Intent[],
  gesture = newGesture(),
): Promise<Result[]> {
  if (intents.length < 2) return Promise.all(intents.map((intent) => client.send(intent)));
  const result = await client.send({ type: "batch", intents, gesture });
  if (result.ok) return result.results.map((outcome) => ({ ...outcome, tick: result.tick }));
  if (result.reason === "unavailable") return intents.map(() => result);
  const half = Math.ceil(intents.length / 2);
  const halves = [intents.slice(0, half), intents.slice(half)];
  return (await Promise.all(halves.map((part) => sendTogether(client, part, gesture)))).flat();
}

/** Sends each intent at once, but for those that are sent inside `together`. */
export class Gatherer implements Sender {
  private gathered: Waiting[] | undefined;

  constructor(private readonly client: Sender) {}

  /** Whether what is sent now becomes part of a batch. */
  get gathering(): boolean {
    return this.gathered !== undefined;
  }

  send<T extends Intent>(intent: T): Promise<Result<T["type"]>> {
    const { gathered } = this;
    if (!gathered) return this.client.send(intent);
    return new Promise<Result>((resolve) => gathered.push({ intent, resolve })) as Promise<Result<T["type"]>>;
  }

  together<T>(work: () => T): T {
    if (this.gathered) return work();
    const gathered: Waiting[] = [];
    this.gathered = gathered;
    try {
      return work();
    } finally {
      this.gathered = undefined;
      const intents = gathered.map(({ intent }) => intent);
      void sendTogether(this.client, intents).then((results) => {
        for (const [n, result] of results.entries()) gathered[n].resolve(result);
      });
    }
  }
}
