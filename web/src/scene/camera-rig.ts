import { type Box3, MathUtils, Ray, Spherical, Vector2, Vector3 } from "three";
import { Emitter } from "../net/emitter";
import { tablePoint } from "./pick";
import type { Elapsed, Stage } from "./stage";

/** Radians from straight down. */
const homeTilt = 0.62;
/** Not quite 0, where the camera would have no heading. */
const leastTilt = 0.002;
const mostTilt = 1.45;
const nearest = 2.5;
/** CSS pixels at the top and bottom that the bars cover. */
const bars = 36;

/** The focus on the table, the distance from it, and radians from straight down and about the vertical. */
export type CameraPose = [x: number, z: number, distance: number, tilt: number, yaw: number];

const ray = new Ray();
const from = new Vector3();
const to = new Vector3();

/** A camera that circles a point on the table, and eases to where it is sent. */
export class CameraRig extends Emitter<{ moved: [] }> {
  /** Pans for as long as it is not zero: x to the right and y ahead, each from -1 to 1. */
  readonly drift = new Vector2();
  /** How far the focus may go from the middle of the table, along X and Z. */
  readonly range = new Vector2(12, 8);
  /** Whether the player has moved the view since it was last framed. */
  steered = false;

  private readonly focus = new Vector3();
  private readonly angles = new Spherical(20, homeTilt, 0);
  private readonly goalFocus = this.focus.clone();
  private readonly goal = this.angles.clone();
  private settled = false;

  constructor(private readonly stage: Stage) {
    super();
    stage.onFrame("input", (_, elapsed) => this.step(elapsed));
  }

  /** Radians about the vertical; 0 looks along -Z. */
  get yaw(): number {
    return this.goal.theta;
  }

  /** The point on the table at the middle of the view. */
  get centre(): Readonly<Vector3> {
    return this.goalFocus;
  }

  get pose(): CameraPose {
    const { goalFocus, goal } = this;
    return [goalFocus.x, goalFocus.z, goal.radius, goal.phi, goal.theta];
  }

  get looksDown(): boolean {
    return this.goal.phi <= leastTilt;
  }

  goTo([x, z, distance, tilt, yaw]: CameraPose): void {
    this.goalFocus.set(x, 0, z);
    this.goal.set(
      Math.max(distance, nearest),
      MathUtils.clamp(tilt, leastTilt, mostTilt),
      this.nearestTurn(yaw),
    );
    this.steer();
  }

  /** Turns by a drag of so many CSS pixels. */
  orbit(x: number, y: number): void {
    this.goal.theta -= x * 0.006;
    this.goal.phi = MathUtils.clamp(this.goal.phi - y * 0.005, leastTilt, mostTilt);
    this.steer();
  }

  /** Slides the table by a drag of so many CSS pixels. */
  pan(x: number, y: number): void {
    const pixel =
      (2 * this.goal.radius * Math.tan((this.stage.camera.fov * Math.PI) / 360)) / this.stage.size.y;
    this.slide(-x * pixel, (y * pixel) / Math.max(Math.cos(this.goal.phi), 0.4));
  }

  /** Moves the view along X and Z, and turns it by radians about the vertical. */
  shift(x: number, z: number, turn: number): void {
    this.goalFocus.x += x;
    this.goalFocus.z += z;
    this.goal.theta += turn;
    this.steer();
  }

  /** Multiplies the distance, and keeps in place what is at a point of the page. */
  zoom(factor: number, x: number, y: number): void {
    const farthest = (6 * Math.max(this.range.x, this.range.y, 8)) / Math.min(1, this.stage.camera.aspect);
    const radius = MathUtils.clamp(this.goal.radius * factor, nearest, Math.max(farthest, this.goal.radius));
    this.goalFocus.lerp(tablePoint(this.stage.rayThrough(x, y, ray), to), 1 - radius / this.goal.radius);
    this.goal.radius = radius;
    this.steer();
  }

  /** Looks from the side given by `yaw` so that a box fills the view, but for more CSS pixels `below` it and `beside` it. */
  frame(box: Box3, yaw: number, atOnce = false, { below = 0, beside = 0, topDown = false } = {}): void {
    const { camera, size } = this.stage;
    const tan = Math.tan((camera.fov * Math.PI) / 360);
    const slopeTo = (margin: number) => tan * Math.max(0.5, 1 - (2 * margin) / size.y);
    const tanX = tan * camera.aspect * Math.min(0.96, 1 - (2 * beside) / size.x);
    // A tall screen has room for a view from higher up.
    const slant = camera.aspect < 0.8 ? homeTilt * 0.6 : homeTilt;
    const tilt = topDown ? leastTilt : slant;
    const back = new Vector3().setFromSphericalCoords(1, tilt, yaw);
    const right = new Vector3(Math.cos(yaw), 0, -Math.sin(yaw));
    const above = back.clone().cross(right);
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
      (n) =>
        new Vector3(box[n & 1 ? "max" : "min"].x, box[n & 2 ? "max" : "min"].y, box[n & 4 ? "max" : "min"].z),
    );
    // Each pair of the view's sides is pushed in until both touch a corner.
    const fit = (axis: Vector3, slope: number, lowSlope = slope) => {
      const high = Math.max(...corners.map((corner) => corner.dot(axis) + slope * corner.dot(back)));
      const low = Math.min(...corners.map((corner) => corner.dot(axis) - lowSlope * corner.dot(back)));
      const depth = (high - low) / (slope + lowSlope);
      return { middle: high - slope * depth, depth };
    };
    const across = fit(right, tanX);
    const upward = fit(above, slopeTo(bars), slopeTo(bars + below));
    const eye = right.multiplyScalar(across.middle).addScaledVector(above, upward.middle);
    eye.addScaledVector(back, Math.max(across.depth, upward.depth));

    this.goal.set(eye.y / back.y, tilt, this.nearestTurn(yaw));
    this.goalFocus.copy(eye).addScaledVector(back, -this.goal.radius);
    this.steered = false;
    this.settled = false;
    if (atOnce) this.step({ seconds: Number.POSITIVE_INFINITY });
    this.stage.invalidate();
  }

  /** Takes the camera back from a headset. */
  resume(): void {
    this.stage.camera.scale.setScalar(1);
    this.settled = false;
    this.stage.invalidate();
  }

  /** The same heading, reached the short way round. */
  private nearestTurn(yaw: number): number {
    const whole = 2 * Math.PI;
    return yaw + whole * Math.round((this.angles.theta - yaw) / whole);
  }

  private slide(right: number, ahead: number): void {
    const { theta } = this.goal;
    this.goalFocus.x += right * Math.cos(theta) - ahead * Math.sin(theta);
    this.goalFocus.z -= right * Math.sin(theta) + ahead * Math.cos(theta);
    this.steer();
  }

  private steer(): void {
    const { goalFocus, range } = this;
    goalFocus.clamp(from.set(-range.x, 0, -range.y), to.set(range.x, 0, range.y));
    this.steered = true;
    this.settled = false;
    this.stage.wake();
  }

  private step({ seconds }: Elapsed): boolean {
    const { angles, goal, focus, goalFocus, drift } = this;
    if (this.stage.renderer.xr.isPresenting) return false;
    const stride = 0.6 * goal.radius * Math.min(seconds, 0.25);
    if (drift.x !== 0 || drift.y !== 0) this.slide(drift.x * stride, drift.y * stride);
    if (this.settled) return false;

    const gap =
      (focus.distanceTo(goalFocus) + Math.abs(goal.radius - angles.radius)) / goal.radius +
      Math.abs(goal.theta - angles.theta) +
      Math.abs(goal.phi - angles.phi);
    const keep = Math.exp(-seconds / 0.07);
    this.settled = gap * keep < 5e-4;
    const ease = this.settled ? 1 : 1 - keep;
    focus.lerp(goalFocus, ease);
    angles.radius += (goal.radius - angles.radius) * ease;
    angles.theta += (goal.theta - angles.theta) * ease;
    angles.phi += (goal.phi - angles.phi) * ease;

    const { camera } = this.stage;
    camera.position.setFromSpherical(angles).add(focus);
    camera.lookAt(focus);
    // Cards lie a fiftieth of a unit above the felt, so depth must be spent where the table is.
    camera.near = angles.radius / 20;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.emit("moved");
    return true;
  }
}
