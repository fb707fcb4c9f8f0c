import type { Pose, Quat, Vec3 } from "./datagram";
import { bitLength, powerOfTwo } from "./range-reader";
import { type Context, EXACT, GUESS, LEVELS, PART, type RecordCursor } from "./record";
import { fromSmallestThree, fromSteps, round, stretched, turnBetween, turned } from "./rotation";

/** Steps in a unit of position, and in a unit of a turn or of a quaternion's part, by grain. */
const POSITION_SCALE = [217, 1000];
const TURN_SCALE = [400, 2000, 1 << 25];
const SPEED_SHARE = [0, 0.5, 1, 0.75];
const MAX_STEPS = 1 << 30;
const MAX_SPAN = 64;
/** In units a tick squared: 25 units/s² at 60 ticks a second. */
const HALF_GRAVITY = 1 / 288;

/** A decoded pose, with what later poses are predicted from. */
export interface Baseline extends Pose, Context {
  tick: number;
  /** The first and second divided differences of x and z along the chain of baselines. */
  slope: [number, number];
  bend: [number, number];
  /** Ticks since the baseline before, and 0 for a whole pose. */
  span: number;
}

const float32 = new DataView(new ArrayBuffer(4));

function fromFloat32Bits(bits: number): number {
  float32.setUint32(0, bits);
  return float32.getFloat32(0);
}

function positionScale(record: RecordCursor): number {
  return POSITION_SCALE[record.grain] * powerOfTwo(record.zoom);
}

function span(from: number, to: number): number {
  return Math.min(Math.max((to - from) >>> 0, 1), MAX_SPAN);
}

function baseline({ handle, resting }: RecordCursor, tick: number, position: Vec3, rotation: Quat): Baseline {
  const level = LEVELS - 1;
  return {
    handle,
    resting,
    tick,
    position,
    rotation,
    slope: [0, 0],
    bend: [0, 0],
    span: 0,
    level,
    heightGuess: 0,
  };
}

export function wholePose(record: RecordCursor, tick: number): Baseline {
  const [x, y, z] = record.position;
  const position: Vec3 =
    record.grain === EXACT
      ? [fromFloat32Bits(x), fromFloat32Bits(y), fromFloat32Bits(z)]
      : fromSteps(record.position, positionScale(record));
  return baseline(
    record,
    tick,
    position,
    fromSmallestThree(record.largest, record.turn, TURN_SCALE[record.grain]),
  );
}

export function predictedPose(
  record: RecordCursor,
  tick: number,
  latest: Baseline,
  earlier: Baseline,
): Baseline {
  const ahead = span(latest.tick, tick);
  const behind = span(earlier.tick, latest.tick);
  const scale = positionScale(record);

  const position: Vec3 = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const guess = record.guess[axis === 1 ? PART.height : PART.ground];
    let at = latest.position[axis];
    const travel = (at - earlier.position[axis]) * (ahead / behind);
    if (guess !== GUESS.curved) at += travel * SPEED_SHARE[guess];
    else if (axis === 1) at += travel - HALF_GRAVITY * (ahead * (ahead + behind));
    else at += ahead * (latest.slope[axis / 2] + latest.bend[axis / 2] * (ahead + latest.span));
    const steps = round(Math.min(Math.max(at * scale, -MAX_STEPS), MAX_STEPS));
    position[axis] = (steps + record.position[axis]) / scale;
  }

  let rotation = latest.rotation;
  const guess = record.guess[PART.spin];
  if (guess !== GUESS.still) {
    const turn = turnBetween(earlier.rotation, latest.rotation);
    rotation = turned(rotation, stretched(turn, SPEED_SHARE[guess] * (ahead / behind)));
  }

  const pose = baseline(
    record,
    tick,
    position,
    turned(rotation, fromSteps(record.turn, TURN_SCALE[record.grain])),
  );
  for (let i = 0; i < 2; i++) {
    pose.slope[i] = (position[2 * i] - latest.position[2 * i]) / ahead;
    if (latest.span > 0) pose.bend[i] = (pose.slope[i] - latest.slope[i]) / (ahead + latest.span);
  }
  pose.span = ahead;
  pose.heightGuess = record.guess[PART.height];
  pose.level = (bitLength(record.turn[0]) + bitLength(record.turn[2])) >> 1;
  return pose;
}
