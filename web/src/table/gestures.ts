import type { Table } from "./table";

/** What an avatar can do to be noticed. */
export const gestures = { wave: "Wave", thumbsUp: "Thumbs up" };

export function gesture(table: Table, name: string): void {
  const id = table.client.me?.avatar;
  if (id) void table.send({ type: "animate", id, triggers: [name] });
}
