import { HALF_GRAVITY, MAX_SPAN, MAX_STEPS, REBOUND, WHOLE_SURPRISE } from "../generated/transport";
import type { Pose, Quat, Vec3 } from "./datagram";
import { powerOfTwo } from "./range-reader";
import { type Context, EXACT, GUESS, PART, type RecordCursor } from "./record";
import {
  cubeReach,
  flattened,
  fromSmallestThree,
  fromSteps,
  round,
  stretched,
  turnBetween,
  turned,
} from "./rotation";

/** Steps in a unit of position, of a turn and of a quaternion's part, by grain. */
const POSITION_SCALE = [280, 1250];
const TURN_SCALE = [514, 5160];
const PART_SCALE = [400, 4000, 1 << 25];

/** A decoded pose, with what later poses are predicted from. */
export interface Baseline extends Pose, Context {
  tick: number;
  /** The ticks since the baseline before, or 0 for a whole pose, and the turn since then. */
  span: number;
  turn: Vec3;
  /** The position's first and second divided differences along the chain of baselines. */
  slope: Vec3;
  bend: Vec3;
  /** That of the largest cube that would have stayed above the table all along. */
  halfEdge: number;
}

interface Forecast {
  latest: Baseline;
  earlier: Baseline;
  /** The ticks from `latest` to the pose, and those from `earlier` to `latest`. */
  ahead: number;
  behind: number;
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

function eachAxis(value: (axis: number) => number): Vec3 {
  return [value(0), value(1), value(2)];
}

function guessRotation({ latest, earlier, ahead, behind }: Forecast, guess: number): Quat {
  const from = latest.rotation;
  if (guess === GUESS.still) return from;
  if (guess === GUESS.landed) return flattened(from);
  if (guess === GUESS.chain) return turned(from, stretched(latest.turn, ahead / Math.max(latest.span, 1)));
  const share = guess === GUESS.curved ? REBOUND : guess / GUESS.steady;
  return turned(from, stretched(turnBetween(earlier.rotation, from), share * (ahead / behind)));
}

function guessPosition(
  { latest, earlier, ahead, behind }: Forecast,
  axis: number,
  guess: number,
  rotation: Quat,
): number {
  const at = latest.position[axis];
  const travel = (at - earlier.position[axis]) * (ahead / behind);
  const chained = ahead + latest.span;
  const slope = latest.slope[axis];
  const vertical = axis === 1;
  switch (guess) {
    case GUESS.chain:
      return at + ahead * (vertical ? slope - HALF_GRAVITY * chained : slope);
    case GUESS.curved:
      return (
        at +
        (vertical
          ? travel - HALF_GRAVITY * (ahead * (ahead + behind))
          : ahead * (slope + latest.bend[axis] * chained))
      );
    case GUESS.landed:
      return vertical ? latest.halfEdge * cubeReach(rotation) : at + travel * REBOUND;
    default:
      return at + travel * (guess / GUESS.steady);
  }
}

export function wholePose(record: RecordCursor, tick: number): Baseline {
  const rotation = fromSmallestThree(record.largest, record.turn, PART_SCALE[record.grain]);
  const position =
    record.grain === EXACT
      ? eachAxis((axis) => fromFloat32Bits(record.offset[axis]))
      : fromSteps(record.place, positionScale(record));
  return {
    handle: record.handle,
    resting: record.resting,
    tick,
    position,
    rotation,
    span: 0,
    turn: [0, 0, 0],
    slope: [0, 0, 0],
    bend: [0, 0, 0],
    halfEdge: position[1] / cubeReach(rotation),
    surprise: WHOLE_SURPRISE,
    spinGuess: GUESS.still,
  };
}

export function predictedPose(
  record: RecordCursor,
  tick: number,
  latest: Baseline,
  earlier: Baseline,
): Baseline {
  const ahead = span(latest.tick, tick);
  const forecast = { latest, earlier, ahead, behind: span(earlier.tick, latest.tick) };
  const { guess, turn } = record;
  const rotation = turned(
    guessRotation(forecast, guess[PART.spin]),
    fromSteps(turn, TURN_SCALE[record.grain]),
  );
  const scale = positionScale(record);
  const position = eachAxis((axis) => {
    const steps =
      guessPosition(forecast, axis, guess[axis === 1 ? PART.height : PART.ground], rotation) * scale;
    return (round(Math.min(Math.max(steps, -MAX_STEPS), MAX_STEPS)) + record.offset[axis]) / scale;
  });
  const slope = eachAxis((axis) => (position[axis] - latest.position[axis]) / ahead);
  return {
    handle: record.handle,
    resting: record.resting,
    tick,
    position,
    rotation,
    span: ahead,
    turn: turnBetween(latest.rotation, rotation),
    slope,
    bend: eachAxis((axis) =>
      latest.span > 0 ? (slope[axis] - latest.slope[axis]) / (ahead + latest.span) : 0,
    ),
    halfEdge: Math.min(latest.halfEdge, position[1] / cubeReach(rotation)),
    surprise: Math.min(Math.floor((Math.abs(turn[0]) + Math.abs(turn[1]) + Math.abs(turn[2])) / 3), 255),
    spinGuess: guess[PART.spin],
  };
}
