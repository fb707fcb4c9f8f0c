// What hidden zones hide, as room/screens.go works it out: all within a zone's outline, at any height.
import { type Quat, type Replica, rotate, type Seat, toWorldPoint, type Vec3, type Zone } from "../net";
import { fogsAt, seesThrough } from "./fog";

/** A hidden zone, with the corners of its box and their lowest and highest height. */
interface Screen {
  zone: Zone;
  corners: Vec3[];
  low: number;
  high: number;
  toLocal: Quat;
}

const screens = new WeakMap<Zone, Screen>();

export function screenOf(zone: Zone): Screen {
  const known = screens.get(zone);
  if (known) return known;
  const given = zone.rotation ?? [0, 0, 0, 1];
  const [x, y, z, w] = given.map((part) => part / Math.hypot(...given));
  const box = { position: zone.position, rotation: [x, y, z, w] as Quat, scale: zone.size };
  const corners = Array.from({ length: 8 }, (_, i) =>
    toWorldPoint([0, 0, 0], box, [(i & 1) - 0.5, ((i >> 1) & 1) - 0.5, (i >> 2) - 0.5]),
  );
  const heights = corners.map((corner) => corner[1]);
  const toLocal: Quat = [-x, -y, -z, w];
  const screen = { zone, corners, low: Math.min(...heights), high: Math.max(...heights), toLocal };
  screens.set(zone, screen);
  return screen;
}

/** One that lies wholly under the table hides only what is in its box. */
const isBuried = ({ high }: Screen) => high <= 0;

/** How far up from a point the vertical enters and leaves a zone's box. It misses if it leaves first. */
function spanOf({ zone, toLocal }: Screen, point: Vec3): [enters: number, leaves: number] {
  const start = rotate([0, 0, 0], toLocal, point.map((x, axis) => x - zone.position[axis]) as Vec3);
  const way = rotate([0, 0, 0], toLocal, [0, 1, 0]);
  let [enters, leaves] = [-Infinity, Infinity];
  for (const [axis, x] of start.entries()) {
    const half = zone.size[axis] / 2;
    if (Math.abs(way[axis]) > 1e-9) {
      const ends = [(-half - x) / way[axis], (half - x) / way[axis]];
      [enters, leaves] = [Math.max(enters, Math.min(...ends)), Math.min(leaves, Math.max(...ends))];
    } else if (Math.abs(x) > half) return [Infinity, -Infinity];
  }
  return [enters, leaves];
}

function reaches(screen: Screen, point: Vec3): boolean {
  const [enters, leaves] = spanOf(screen, point);
  return isBuried(screen) ? enters <= 0 && leaves >= 0 : enters <= leaves;
}

const isUnder = (lower: Screen, upper: Screen) =>
  lower.zone.position[1] <= upper.low && lower.high <= upper.zone.position[1];

/** The hidden zones that hide a point. The space between two storeys is the lower one's. */
export function screensAt({ zones }: Pick<Replica, "zones">, point: Vec3): Zone[] {
  const height = point[1];
  const near = [...zones.values()]
    .filter(({ kind }) => kind === "hidden")
    .map(screenOf)
    .filter((screen) => reaches(screen, point));
  const limits = (other: Screen, screen: Screen) =>
    (height > screen.high && isUnder(screen, other) && height >= other.low) ||
    (height < screen.low && isUnder(other, screen));
  return near.filter((screen) => !near.some((other) => limits(other, screen))).map(({ zone }) => zone);
}

type Seen = Pick<Replica, "zones"> & Partial<Pick<Replica, "players" | "settings">>;

/** A seat, and those whose hands and hidden zones it sees too (rule N6). */
function alliesOf({ players, settings }: Seen, seat: Seat): (Seat | undefined)[] {
  const all = settings?.teamsShare ? [...(players?.values() ?? [])] : [];
  const team = all.find((player) => player.seat === seat)?.team;
  return team ? all.filter((player) => player.team === team).map((player) => player.seat) : [seat];
}

/** Whether a hidden zone or fog hides a point from a seat, or from a player who has none. */
export function isHiddenFrom(replica: Replica, seat: Seat | undefined, point: Vec3): boolean {
  return (
    isScreenedFrom(replica, seat, point) || fogsAt(replica, point).some((zone) => !seesThrough(zone, seat))
  );
}

/** The same for hidden zones alone, since fog restricts nothing that can be seen. */
export function isScreenedFrom(replica: Seen, seat: Seat | undefined, point: Vec3): boolean {
  return (
    seat !== "black" &&
    replica.zones.size > 0 &&
    screensAt(replica, point).some(
      ({ seats }) => !seat || !seats?.some((own) => alliesOf(replica, seat).includes(own)),
    )
  );
}
