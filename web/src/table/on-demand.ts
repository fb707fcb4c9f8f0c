import type { Table } from "./table";

/** Fetches and starts a part of a feature once, as soon as the room has something that needs it. */
export function whenNeeded(table: Table, needed: () => boolean, start: () => unknown): void {
  if (needed()) return void start();
  const stop = table.replica.on("updated", () => {
    if (!needed()) return;
    stop();
    start();
  });
}
