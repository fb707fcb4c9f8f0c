// Who may send which intent at all (rules A2 and A5), and what the owners have turned off.
import { INTENT_NEEDS, type Intent, type Player, type Settings } from "../net";
import { editing, mayChange, type Sight } from "./gate";

/** Whether an owner has turned an intent off for this player. */
export function isDenied({ denied = [] }: Settings, { role }: Player, type: Intent["type"]): boolean {
  const { permission } = INTENT_NEEDS[type];
  return role !== "owner" && permission !== undefined && denied.includes(permission);
}

/** Whether the host would go on to look at what an intent of this type names. */
export function maySend(sight: Sight, type: Intent["type"]): boolean {
  const { scope } = INTENT_NEEDS[type];
  if (type === "annotate" && sight.actor.seat !== "black") return false;
  if ((type === "fog" || type === "fight") && !isMaster(sight.actor)) return false;
  if (scope === "design") return editing(sight);
  if (scope === "govern" || scope === "author") return sight.actor.role === "owner";
  return (scope === "social" || mayChange(sight)) && !isDenied(sight.replica.settings, sight.actor, type);
}

/** Whether a player runs the game: an owner, or the game master. */
export const isMaster = ({ role, seat }: Player) => role === "owner" || seat === "black";
