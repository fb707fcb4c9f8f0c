import { type Matrix4, Vector3 } from "three";

export const SIDES = ["left", "right"] as const;
export type Side = (typeof SIDES)[number];

/** How far the thumb, the index finger and the other three are curled, each from 0 to 1. */
export type Curls = Float64Array;

/** The float parameters of an avatar that hold each hand's curls. */
export const CURL_PARAMETERS: Record<Side, readonly string[]> = {
  left: ["leftThumb", "leftIndex", "leftFingers"],
  right: ["rightThumb", "rightIndex", "rightFingers"],
};

/** The joints are WebXR's 25: the wrist, four of the thumb, and five of each finger. */
export const JOINTS = 25;
export const THUMB_TIP = 4;
export const INDEX_TIP = 9;

// A life-size right hand, palm down, with its fingers along -Z.
const knuckles = [-0.4, -0.13, 0.13, 0.38];
const lengths = [1.25, 1.36, 1.27, 1.02];
const shares = [0.46, 0.3, 0.24];
const bends = [1.35, 1.6, 0.9];
const thumbOpen = [-0.22, -0.05, 0.5, -0.58, -0.1, 0.2, -0.95, -0.12, 0.02, -1.28, -0.12, -0.04];
const thumbShut = [-0.22, -0.05, 0.5, -0.55, -0.28, 0.12, -0.62, -0.5, -0.28, -0.42, -0.66, -0.58];

/** The joints of one hand, in the world. */
export class Skeleton {
  readonly joints = Array.from({ length: JOINTS }, () => new Vector3());
  /** 1 is life-size. */
  size = 1;

  constructor(private readonly side: Side) {}

  /** Bends a hand whose palm is at `palm`. */
  pose(palm: Matrix4, curls: Curls): void {
    const { joints } = this;
    joints[0].x = joints[0].y = 0;
    joints[0].z = 0.72;
    for (let n = 0; n < 4; n++) {
      const joint = joints[1 + n];
      joint.x = thumbOpen[3 * n] + (thumbShut[3 * n] - thumbOpen[3 * n]) * curls[0];
      joint.y = thumbOpen[3 * n + 1] + (thumbShut[3 * n + 1] - thumbOpen[3 * n + 1]) * curls[0];
      joint.z = thumbOpen[3 * n + 2] + (thumbShut[3 * n + 2] - thumbOpen[3 * n + 2]) * curls[0];
    }
    for (let finger = 0; finger < 4; finger++) {
      const first = 5 + 5 * finger;
      const curl = curls[finger === 0 ? 1 : 2];
      const x = knuckles[finger];
      joints[first].x = 0.6 * x;
      joints[first].y = joints[first + 1].y = 0;
      joints[first].z = 0.5;
      joints[first + 1].x = x;
      joints[first + 1].z = -0.5 + 0.25 * Math.abs(x + 0.1);
      let angle = 0;
      for (let n = 0; n < 3; n++) {
        const joint = joints[first + 2 + n].copy(joints[first + 1 + n]);
        const length = lengths[finger] * shares[n];
        angle += 0.08 + curl * bends[n];
        joint.x += 0.3 * x * length * (1 - curl);
        joint.y -= length * Math.sin(angle);
        joint.z -= length * Math.cos(angle);
      }
    }
    for (let n = 0; n < JOINTS; n++) {
      if (this.side === "left") joints[n].x = -joints[n].x;
      joints[n].applyMatrix4(palm);
    }
  }
}
