import { Matrix4, Quaternion, Vector3 } from "three";
import { INDEX_TIP, JOINTS, type Side, THUMB_TIP } from "../../scene/skeleton";
import { Fling } from "../../table/fling";

/** Buttons of the `xr-standard` layout. */
export const BUTTON = { trigger: 0, squeeze: 1, stick: 3, lower: 4, upper: 5 };
const thumbRests = [3, 4, 5, 6];
const middleKnuckle = 11;
const middleTip = 14;

/** The part of WebXR's hand input that its types leave out. */
interface FillingFrame extends XRFrame {
  fillPoses(spaces: XRSpace[], base: XRSpace, transforms: Float32Array): boolean;
}

const pinching = [1, 0.55, 0.6];

const matrix = new Matrix4();
const axis = new Vector3();
const change = new Vector3();
const turn = new Quaternion();

/** One controller or bare hand, as the headset last saw it. Everything is in the real room, in metres. */
export class Tracker {
  source: XRInputSource | undefined;
  /** The source that lasts for one pinch, on a headset that selects by gaze. The ray is then its. */
  pinch: XRInputSource | undefined;
  /** False once that pinch has ended. It keeps its last pose until the hand has acted on that. */
  pinched = false;
  /** Whether the headset selects by gaze, so that a hand points only while it pinches. */
  gazing = false;
  tracked = false;
  /** Whether `joints` holds a bare hand. */
  bare = false;
  /** The ray starts here, and runs along -Z of `aim`. */
  readonly origin = new Vector3();
  readonly aim = new Quaternion();
  /** The point that takes things: the front of a controller, or between thumb and index finger. */
  readonly tip = new Vector3();
  /** With the fingers along -Z, and the palm facing -Y. */
  readonly palm = { position: new Vector3(), rotation: new Quaternion() };
  readonly joints = Array.from({ length: JOINTS }, () => new Vector3());
  readonly curls = new Float64Array(3);
  readonly stick = { x: 0, y: 0.5 };
  /** Bit n is set in the frame in which button n went down. */
  clicks = 0;

  /** From a pinch's grip to the palm. */
  private readonly grasp = new Quaternion();
  private buttons = 0;
  private spaces: XRSpace[] = [];
  private readonly matrices = new Float32Array(16 * JOINTS);
  private readonly roll: Quaternion;
  private readonly flings = { tip: new Fling(), ahead: new Fling(), above: new Fling() };

  constructor(readonly side: Side) {
    this.roll = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), side === "left" ? 1.1 : -1.1);
  }

  attach(source: XRInputSource | undefined): void {
    this.source = source;
    this.spaces = source?.hand ? [...source.hand.values()] : [];
  }

  /** Whether its ray means anything. */
  get points(): boolean {
    return !this.gazing || this.spaces.length === 0 || this.pinch !== undefined;
  }

  /** Takes a pinch with its poses at once, since a quick one is gone by the next frame. */
  beginPinch({ inputSource, frame }: XRInputSourceEvent, space: XRReferenceSpace): void {
    this.pinch = inputSource;
    this.pinched = true;
    this.readPinch(inputSource, frame, space, true);
  }

  endPinch(): void {
    this.pinched = false;
  }

  /** Forgets a pinch that has ended. */
  settle(): void {
    if (!this.pinched) this.pinch = undefined;
  }

  read(frame: XRFrame, space: XRReferenceSpace, time: number): void {
    const { flings, palm, pinch } = this;
    if (!pinch) this.readSource(frame, space);
    else if (this.pinched) this.readPinch(pinch, frame, space, false);
    if (!this.tracked || (pinch && !this.pinched)) return;
    flings.tip.add(this.tip, time);
    flings.ahead.add(axis.set(0, 0, 1).applyQuaternion(palm.rotation), time);
    flings.above.add(axis.set(0, 1, 0).applyQuaternion(palm.rotation), time);
  }

  /** Smoothed, in metres a second. */
  velocity(time: number): Vector3 {
    return this.flings.tip.velocity(time, new Vector3());
  }

  /** Smoothed, in radians a second about each axis. */
  spin(time: number): Vector3 {
    const ahead = new Vector3(0, 0, 1).applyQuaternion(this.palm.rotation);
    const above = new Vector3(0, 1, 0).applyQuaternion(this.palm.rotation);
    const roll = above.cross(this.flings.above.velocity(time, change)).dot(ahead);
    return ahead.clone().cross(this.flings.ahead.velocity(time, change)).addScaledVector(ahead, roll);
  }

  /** `strength` is from 0 to 1. A bare hand feels nothing. */
  pulse(strength: number, milliseconds: number): void {
    void this.source?.gamepad?.hapticActuators?.[0]?.pulse(strength, milliseconds);
  }

  private readSource(frame: XRFrame, space: XRReferenceSpace): void {
    const { source, palm } = this;
    const ray = source && frame.getPose(source.targetRaySpace, space);
    this.tracked = Boolean(ray);
    this.readButtons(source?.hand ? undefined : source?.gamepad);
    if (!source || !ray) return;
    matrix.fromArray(ray.transform.matrix);
    this.origin.setFromMatrixPosition(matrix);
    this.aim.setFromRotationMatrix(matrix);
    this.bare = this.spaces.length === JOINTS && this.readJoints(frame as FillingFrame, space);
    if (!this.bare) {
      this.tip.copy(this.origin);
      palm.rotation.multiplyQuaternions(this.aim, this.roll);
      palm.position.set(0, 0.025, 0.075).applyQuaternion(palm.rotation).add(this.origin);
    }
  }

  private readPinch(pinch: XRInputSource, frame: XRFrame, space: XRReferenceSpace, first: boolean): void {
    const { palm } = this;
    const ray = frame.getPose(pinch.targetRaySpace, space);
    const grip = pinch.gripSpace && frame.getPose(pinch.gripSpace, space);
    this.tracked = Boolean(ray);
    this.readButtons(undefined);
    if (!ray) return;
    matrix.fromArray(ray.transform.matrix);
    this.origin.setFromMatrixPosition(matrix);
    this.aim.setFromRotationMatrix(matrix);
    this.bare = this.spaces.length === JOINTS && this.readJoints(frame as FillingFrame, space);
    // The grip goes on where the cameras lose the fingers, so it alone moves what is held.
    matrix.fromArray((grip ?? ray).transform.matrix);
    this.tip.setFromMatrixPosition(matrix);
    turn.setFromRotationMatrix(matrix);
    if (first) {
      if (!this.bare) palm.rotation.multiplyQuaternions(this.aim, this.roll);
      this.grasp.copy(turn).invert().multiply(palm.rotation);
    }
    palm.rotation.multiplyQuaternions(turn, this.grasp);
    if (this.bare) return;
    palm.position.set(0, 0.025, 0.075).applyQuaternion(palm.rotation).add(this.tip);
    this.curls.set(pinching);
  }

  private readButtons(pad: Gamepad | undefined): void {
    const { curls, stick } = this;
    const before = this.buttons;
    this.buttons = 0;
    stick.x = stick.y = 0;
    if (pad) {
      const { buttons, axes } = pad;
      for (let n = 0; n < buttons.length; n++) if (buttons[n]?.pressed) this.buttons |= 1 << n;
      // A controller with a touchpad alone has only the first two axes.
      stick.x = axes[axes.length - 2] ?? 0;
      stick.y = axes[axes.length - 1] ?? 0;
      curls[0] = 0;
      for (let n = 0; n < thumbRests.length; n++) if (buttons[thumbRests[n]]?.touched) curls[0] = 1;
      curls[1] = (buttons[BUTTON.trigger]?.touched ? 0.3 : 0) + 0.4 * (buttons[BUTTON.trigger]?.value ?? 0);
      curls[2] = 0.4 + 0.6 * (buttons[BUTTON.squeeze]?.value ?? 0);
    }
    this.clicks = this.buttons & ~before;
  }

  private readJoints(frame: FillingFrame, space: XRReferenceSpace): boolean {
    const { joints, matrices, palm, curls } = this;
    const filled = frame.fillPoses(this.spaces, space, matrices);
    if (!filled) return false;
    for (let n = 0; n < JOINTS; n++) joints[n].fromArray(matrices, 16 * n + 12);
    this.tip.lerpVectors(joints[THUMB_TIP], joints[INDEX_TIP], 0.5);
    palm.position.lerpVectors(joints[0], joints[middleKnuckle], 0.6);
    palm.rotation.setFromRotationMatrix(matrix.fromArray(matrices));
    // A tip comes nearer to the wrist, or the thumb's to the middle finger, as it curls.
    const length = joints[0].distanceTo(joints[middleKnuckle]);
    curls[0] = (1 - joints[THUMB_TIP].distanceTo(joints[middleKnuckle]) / length) / 0.45;
    curls[1] = 1.8 - joints[INDEX_TIP].distanceTo(joints[0]) / length;
    curls[2] = 1.9 - joints[middleTip].distanceTo(joints[0]) / length;
    for (let n = 0; n < 3; n++) curls[n] = Math.min(1, Math.max(0, curls[n]));
    return true;
  }
}
