import type { Intent, Result } from "../net";
import type { Table } from "../table";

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
  table: Table,
  all: readonly Intent[],
  gesture = newGesture(),
): Promise<Result<"batch"> | undefined> {
  let result: Result<"batch"> | undefined;
  for (const intents of batchesOf(all)) {
    if (result) await new Promise((resolve) => setTimeout(resolve, pauseMs));
    result = await table.send({ type: "batch", intents, gesture });
    if (!result.ok) break;
  }
  return result;
}
