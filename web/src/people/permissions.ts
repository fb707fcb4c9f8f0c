import type { Player, Settings } from "../net";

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

export function isDenied({ denied }: Settings, { role }: Player, kind: keyof typeof permissions): boolean {
  return role !== "owner" && (denied?.includes(kind) ?? false);
}
