import type { Entity } from "../../net";

/** How many a deal offers to give each player: what the game's author says for so many, or a hand's size. */
export function usualDeal(
  { metadata, handSize }: Pick<Entity, "metadata" | "handSize">,
  players: number,
): number {
  const counts: unknown[] = [metadata?.dealsEach].flat();
  const count = counts.at(Math.min(players, counts.length) - 1);
  return typeof count === "number" && Number.isInteger(count) && count > 0 ? count : handSize || 1;
}
