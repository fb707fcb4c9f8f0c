import type { Player, Settings } from "../net";
import { mayChange, type Sight } from "../predict/gate";

/** The kinds of action that an owner can keep from players, by the host's names for them. */
export const permissions = {
  move: "Move pieces and play cards",
  cards: "Shuffle and deal",
  peek: "Peek and search",
  spawn: "Add and copy pieces",
  delete: "Delete pieces",
  edit: "Edit and attach pieces",
  lock: "Lock and claim",
  undo: "Undo",
  chat: "Chat and ping",
  seat: "Change seats",
};

export type Permission = keyof typeof permissions;

export function isDenied({ denied }: Settings, { role }: Player, kind: Permission): boolean {
  return role !== "owner" && (denied?.includes(kind) ?? false);
}

/** Whether the actor may change the table in this way. */
export function mayDo(sight: Sight, kind: Permission): boolean {
  return mayChange(sight) && !isDenied(sight.replica.settings, sight.actor, kind);
}
