import {
  ACK_FLAG,
  ACK_SIZE,
  INPUT_HEADER,
  INPUT_POSE_SIZE,
  INPUT_TURN_BIAS,
  INPUT_TURN_SCALE,
  MARKER_FLAGS,
  MAX_INPUT_POSES,
  PING_FLAG,
  PING_SIZE,
} from "../generated/transport";
import { type Ack, fitsFloat32, KIND, type Quat, type Vec3 } from "./datagram";
import { smallestThree, unit } from "./rotation";

export interface StreamPose {
  stream: number;
  position: Readonly<Vec3>;
  rotation: Readonly<Quat>;
}

export interface Input {
  /** Counts up. Only the low 16 bits travel. */
  seq: number;
  ack?: Ack;
  /** Bit n is set while marker stream n is shown. */
  markers: number;
  poses: readonly StreamPose[];
  /** The client's clock in milliseconds, of which a pong echoes the low 32 bits. */
  ping?: number;
}

/**
 * Leaves out the poses past MAX_INPUT_POSES, and those that are not finite or have no rotation, for
 * which the host would end the connection.
 */
export function encodeInput({ seq, ack, markers, poses, ping }: Input): Uint8Array<ArrayBuffer> {
  const count = Math.min(poses.length, MAX_INPUT_POSES);
  const data = new Uint8Array(INPUT_HEADER + ACK_SIZE + PING_SIZE + count * INPUT_POSE_SIZE);
  const view = new DataView(data.buffer);
  let at = INPUT_HEADER;
  data[0] = KIND.input;
  view.setUint16(1, seq, true);
  data[3] = markers & MARKER_FLAGS;
  if (ack?.bits) {
    data[3] |= ACK_FLAG;
    view.setUint16(at, ack.seq, true);
    view.setBigUint64(at + 2, ack.bits, true);
    at += ACK_SIZE;
  }
  if (ping !== undefined) {
    data[3] |= PING_FLAG;
    view.setUint32(at, ping, true);
    at += PING_SIZE;
  }
  for (const pose of poses.slice(0, count)) {
    const rotation = unit(pose.rotation);
    if (!rotation || !fitsFloat32(pose.position)) continue;
    const { largest, parts } = smallestThree(rotation, INPUT_TURN_SCALE);
    let packed = largest;
    view.setUint32(at, pose.stream, true);
    for (let i = 0; i < 3; i++) {
      view.setFloat32(at + 4 + 4 * i, pose.position[i], true);
      packed += (parts[i] + INPUT_TURN_BIAS) * 2 ** (2 + 15 * i);
    }
    view.setUint32(at + 16, packed, true);
    view.setUint16(at + 20, packed / 2 ** 32, true);
    at += INPUT_POSE_SIZE;
  }
  return data.slice(0, at);
}
