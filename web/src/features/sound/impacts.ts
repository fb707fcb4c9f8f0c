import { copyVec, type Vec3 } from "../../net";
import type { Prefab } from "../../scene/looks";
import type { Elapsed } from "../../scene/stage";
import type { Voice } from "./voices";

/** In units a second: the slowest fall, and the slowest knock from the side, that is heard. */
const [slowestFall, slowestKnock] = [0.5, 2.5];
/** In units: less than this is a piece settling. */
const shortestFall = 0.025;

/** Finds the impacts in one piece's drawn motion. The host sends none, and this way they match the picture. */
export class ImpactFinder {
  private readonly at: Vec3;
  private vx = 0;
  private vz = 0;
  private sinking = 0;
  private fallen = 0;
  private fastest = 0;

  constructor(position: Vec3) {
    this.at = [...position];
  }

  /** Whether the next frame could bring an impact even if the piece stays where it is. */
  get falling(): boolean {
    return this.fallen > 0;
  }

  /** Takes a position that the piece did not come to by itself, as when it is carried. */
  skip(position: Vec3): void {
    copyVec(this.at, position);
    this.vx = this.vz = this.sinking = this.fallen = this.fastest = 0;
  }

  /** Takes a frame's position. Returns the speed of an impact in units a second, or 0. */
  step(position: Vec3, { seconds }: Elapsed): number {
    const { at, vx, vz, sinking } = this;
    const drop = at[1] - position[1];
    this.sinking = drop / seconds;
    this.vx = (position[0] - at[0]) / seconds;
    this.vz = (position[2] - at[2]) / seconds;
    copyVec(at, position);

    // A piece that merely stops may be a late snapshot, so only a turn of 60° or more is a knock.
    const before = Math.sqrt(vx * vx + vz * vz);
    const after = Math.sqrt(this.vx * this.vx + this.vz * this.vz);
    const turned =
      before > slowestKnock && after > 0.1 * before && vx * this.vx + vz * this.vz < 0.5 * before * after;
    const knock = turned ? before : 0;

    // A fall begins by gaining speed. It ends in a bounce, a stop, or the slow end of being put down.
    if (this.sinking > Math.max(this.falling ? 0.25 * this.fastest : sinking, 0.05)) {
      this.fallen += drop;
      this.fastest = Math.max(this.fastest, this.sinking);
      return knock;
    }
    const landing = this.fallen > shortestFall && this.fastest > slowestFall ? this.fastest : 0;
    this.fallen = this.fastest = 0;
    return Math.max(knock, landing);
  }
}

/** How loud an impact is, from 0 to 1. */
export function loudness(speed: number): number {
  return Math.min(1, Math.sqrt(speed / 14));
}

const byKind: Partial<Record<string, Voice>> = {
  die: "die",
  chip: "chip",
  card: "paper",
  deck: "paper",
  note: "paper",
};
const byLook: Partial<Record<string, Voice>> = {
  stone: "stone",
  token: "chip",
  base: "die",
  bag: "cloth",
  mat: "cloth",
  map: "paper",
};

/** What a piece sounds like. `radius` is that of the sphere around it. */
export function voiceOf(prefab: Pick<Prefab, "kind" | "look"> | undefined, radius: number): Voice {
  return byKind[prefab?.kind ?? ""] ?? byLook[prefab?.look ?? ""] ?? (radius > 1.4 ? "board" : "wood");
}
