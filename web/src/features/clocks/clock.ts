import { CLOCK_SECONDS, type Entity, type PieceClock, type Replica } from "../../net";

const sides: Record<string, number | undefined> = { timer: 1, "chess-clock": 2 };

export const sidesOf = ({ prefab }: Entity) => sides[prefab] ?? 0;
export const isClock = (piece: Entity) => sidesOf(piece) > 0;

/** A piece's clock. One that has never been used stands at the piece's value. */
export function clockOf(replica: Replica, { id, value = CLOCK_SECONDS }: Entity): PieceClock {
  const seconds = Math.max(value, 1);
  return (
    replica.records("clocks").get(id) ?? { id, seconds, left: [seconds * 1000, seconds * 1000], side: 0 }
  );
}

/** A side's milliseconds at a time of the host's clock. */
export function timeLeft({ left, side, ends }: PieceClock, of: number, now: number): number {
  return ends !== undefined && of === side ? Math.max(0, ends - now) : left[of];
}
