import type { Entity } from "../net";
import { toast } from "../widgets/toasts";
import type { Table } from "./table";

export type Mode = "attached" | "weld";

/** Replaces the link between a child and its parent with a fixed joint. */
export function joinInstead(table: Table, child: Entity, parent: Entity): Promise<unknown> {
  return table.send({
    type: "batch",
    intents: [
      { type: "reparent", id: child.id, parent: null },
      { type: "joint", kind: "fixed", a: parent.id, b: child.id },
    ],
  });
}

/** Puts one entity under another and says so, with the choices of rule B5 where both are dynamic. */
export async function attach(table: Table, child: Entity, parent: Entity, mode: Mode): Promise<void> {
  const result = await table.send({ type: "reparent", id: child.id, parent: parent.id, mode });
  if (!result.ok) return;
  const done = `“${table.nameOf(child)}” is ${mode === "weld" ? "welded" : "attached"} to “${table.nameOf(parent)}”.`;
  if (!result.warnings?.includes("both-dynamic")) {
    toast({ text: done });
    return;
  }
  toast({
    tone: "warning",
    text: `${done} It follows exactly, but has no weight and takes no knocks. Weld them into one solid body, or join them so that both keep their weight.`,
    offers: [
      { label: "Weld", run: () => void attach(table, child, parent, "weld") },
      { label: "Fixed joint", run: () => void joinInstead(table, child, parent) },
    ],
  });
}
