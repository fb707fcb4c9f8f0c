// A headset such as Vision Pro has an input source only while two fingers are pinched. Its ray starts at
// the eyes, towards what they looked at, and then moves with the hand. Its grip is between the fingers.
import { Vector3 } from "three";
import type { Hand } from "./hand";
import type { Rig } from "./rig";

/** Metres. A tracked hand that is farther from a pinch did not make it. */
const handSpan = 0.15;

export const isPinch = ({ targetRayMode }: XRInputSource) => targetRayMode === "transient-pointer";

/** The hand that a new pinch belongs to. Some headsets do not say, and then its place does. */
export function pincher(
  hands: readonly Hand[],
  head: Rig["head"],
  { inputSource: { handedness, gripSpace }, frame }: XRInputSourceEvent,
  space: XRReferenceSpace,
): Hand {
  if (handedness !== "none") return hands[handedness === "left" ? 0 : 1];
  const free = hands.filter(({ tracker }) => !tracker.pinch);
  if (free.length === 1) return free[0];
  const position = gripSpace && frame.getPose(gripSpace, space)?.transform.position;
  if (!position) return hands[1];
  const at = new Vector3(position.x, position.y, position.z);
  const gaps = hands.map(({ tracker }) => (tracker.tracked ? tracker.tip.distanceTo(at) : handSpan));
  if (Math.min(...gaps) < handSpan) return hands[gaps[0] < gaps[1] ? 0 : 1];
  return hands[at.sub(head.position).applyQuaternion(head.rotation.clone().invert()).x < 0 ? 0 : 1];
}
