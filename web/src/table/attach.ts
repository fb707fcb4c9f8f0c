import { sendAsOne } from "../actions/batches";
import { t } from "../language";
import type { Entity, Intent } from "../net";
import { descendants } from "../predict/gate";
import { weldRoot } from "../predict/grab";
import { ask } from "../widgets/dialog";
import { toast } from "../widgets/toasts";
import type { Table } from "./table";

export type Mode = "attached" | "weld";

/** Replaces the link between each child and its parent with a fixed joint. */
export function joinInstead(table: Table, children: readonly Entity[]): Promise<unknown> {
  const intentsFor = ({ id }: Entity): Intent[] => [
    { type: "reparent", id, parent: null },
    { type: "joint", kind: "fixed", a: table.replica.entities.get(id)?.parent ?? "", b: id },
  ];
  return sendAsOne(table, children.flatMap(intentsFor));
}

/** Asks first if a weld would stop a part that players are meant to move. */
async function mayWeld(table: Table, parts: readonly Entity[]): Promise<boolean> {
  const moving = parts.filter(
    (part) => part.metadata?.grabbableWhileParented === true && !weldRoot(table.sight, part),
  );
  if (moving.length === 0) return true;
  const name = `“${table.nameOf(moving[0])}”`;
  const which = moving.length === 1 ? name : t("{name} and {count} more", { name, count: moving.length - 1 });
  const answer = await ask(
    t("Weld {pieces} too?", { pieces: which }),
    t(
      "A weld takes in every part, even a Grabbable one, so players could no longer move {pieces}. A fixed joint holds one part and leaves the others free.",
      { pieces: which },
    ),
    [{ label: t("Weld all"), value: true, tone: "danger" }],
  );
  return answer === true;
}

/** Makes one body of each piece and its parts. */
export async function weldParts(table: Table, parents: readonly Entity[]): Promise<void> {
  const parts = parents.flatMap((parent) => descendants(table.replica, parent));
  if (await mayWeld(table, parts))
    await table.sendEach(parents, ({ id }) => ({ type: "weld", id, on: true }));
}

/** Puts one entity under another and says so, with the choices of rule B5 where both are dynamic. */
export async function attach(table: Table, child: Entity, parent: Entity, mode: Mode): Promise<void> {
  const others = [parent, child]
    .flatMap((top) => descendants(table.replica, top))
    .filter(({ id }) => id !== child.id);
  if (mode === "weld" && !(await mayWeld(table, [...new Set(others)]))) return;
  const result = await table.send({ type: "reparent", id: child.id, parent: parent.id, mode });
  if (!result.ok) return;
  const names = { child: table.nameOf(child), parent: table.nameOf(parent) };
  const done =
    mode === "weld"
      ? t("“{child}” is welded to “{parent}”.", names)
      : t("“{child}” is attached to “{parent}”.", names);
  if (!result.warnings?.includes("both-dynamic")) {
    toast({ text: done });
    return;
  }
  toast({
    tone: "warning",
    text: `${done} ${t("It follows exactly, but has no weight and takes no knocks. Weld them into one solid body, or join them so that both keep their weight.")}`,
    offers: [
      { label: t("Weld"), run: () => void attach(table, child, parent, "weld") },
      { label: t("Fixed joint"), run: () => void joinInstead(table, [child]) },
    ],
  });
}
