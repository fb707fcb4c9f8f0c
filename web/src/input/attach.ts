import type { Entity } from "../net";
import { mayChange } from "../predict/gate";
import { weldRoot } from "../predict/grab";
import { predictReparent } from "../predict/reparent";
import type { Table } from "../table";
import { toast } from "../ui/toasts";
import { familyOutline, hoverColor } from "./hover";

type Mode = "attached" | "weld";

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

function chooseParent(table: Table, child: Entity, mode: Mode): void {
  const { pointer, replica } = table;
  pointer.tool.value = {
    prompt: `Choose the piece to ${mode === "weld" ? "weld" : "attach"} “${table.nameOf(child)}” to`,
    hover({ hit }) {
      const colors = familyOutline(replica, child, hoverColor);
      const parent = hit?.piece.entity;
      if (parent && parent.id !== child.id) {
        colors.set(parent.id, predictReparent(table.sight, child, parent) ? "#ff7a6b" : "#7be3a8");
      }
      return colors;
    },
    press: () => ({
      end({ hit }) {
        pointer.tool.value = undefined;
        if (hit) void attach(table, child, hit.piece.entity, mode);
      },
    }),
  };
}

/** Making assemblies, and taking them apart. */
export function attaching(table: Table): void {
  const { replica } = table;
  const may = () => mayChange(table.sight);
  const welded = (entity: Entity) => weldRoot(table.sight, entity) ?? (entity.weld ? entity : undefined);
  table.actions.addForPiece(
    {
      name: "Attach to…",
      needs: "edit",
      icon: "link",
      order: 60,
      applies: may,
      run: (entity) => chooseParent(table, entity, "attached"),
    },
    {
      name: "Weld to…",
      needs: "edit",
      icon: "weld",
      order: 61,
      applies: may,
      run: (entity) => chooseParent(table, entity, "weld"),
    },
    {
      name: "Weld its parts",
      needs: "edit",
      icon: "weld",
      order: 62,
      applies: (entity) => may() && !welded(entity) && !replica.children(entity.id).next().done,
      run: ({ id }) => table.send({ type: "weld", id, on: true }),
    },
    {
      name: "Unweld",
      needs: "edit",
      icon: "weld",
      order: 62,
      applies: (entity) => may() && welded(entity) !== undefined,
      run: (entity) => table.send({ type: "weld", id: (welded(entity) ?? entity).id, on: false }),
    },
    {
      name: "Detach",
      needs: "edit",
      icon: "unlink",
      order: 63,
      applies: (entity) => may() && entity.parent !== undefined,
      run: ({ id }) => table.send({ type: "reparent", id, parent: null }),
    },
  );
}
