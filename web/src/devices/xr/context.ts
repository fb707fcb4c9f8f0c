import type { Ray, Vector3 } from "three";
import type { Table } from "../../table/table";
import type { Hold } from "./hold";
import type { Rig } from "./rig";
import type { Tracker } from "./tracker";

/** What every part of a headset may use. A part that needs another part names it beside this. */
export interface Context {
  readonly table: Table;
  readonly session: XRSession;
  readonly rig: Rig;
  /** The frame's time in milliseconds, and the seconds since the last. */
  readonly time: { readonly now: number; readonly seconds: number };
  readonly hands: readonly HandState[];
  /** The hand that acted last, and that feels a refusal. */
  busiest: HandState;
}

/** Where a hand is and what it holds, for the parts that it acts on. */
export interface HandState {
  readonly tracker: Tracker;
  /** In the world. */
  readonly ray: Ray;
  readonly tip: Vector3;
  readonly hold: Hold | undefined;
  /** Whether it has closed on thin air. */
  readonly clutching: boolean;
}
