import {
  type BufferGeometry,
  Color,
  CylinderGeometry,
  type Material,
  Matrix4,
  type Object3D,
  SphereGeometry,
  Vector3,
} from "three";
import { Batch } from "./batch";
import type { Skeleton } from "./skeleton";

/** Each bone's far end against its near one, so that a finger narrows with no step at its joints. */
const taper = 0.89;
/** At life size: the joint at which the thumb and each finger leaves the palm, and its radius there. */
const roots = [2, 6, 11, 16, 21];
const radii = [0.185, 0.155, 0.16, 0.152, 0.138];
const pale = new Color("#f7efe0");

/** A ball drawn out towards a box of the same size, and narrowed towards -Y. */
function pillow(squareness: number, narrowing: number): BufferGeometry {
  const geometry = new SphereGeometry(1, 20, 14);
  const { position, normal } = geometry.attributes;
  const at = new Vector3();
  const power = (value: number, exponent: number) => Math.sign(value) * Math.abs(value) ** exponent;
  for (let n = 0; n < position.count; n++) {
    const { x, y, z } = at.fromBufferAttribute(position, n);
    const along = power(y, squareness);
    position.setXYZ(n, power(x, squareness) * (1 + (narrowing * (along - 1)) / 2), along, power(z, 0.75));
    at.set(power(x, 2 - squareness), power(y, 2 - squareness), power(z, 1.25)).normalize();
    normal.setXYZ(n, at.x, at.y, at.z);
  }
  return geometry;
}

const shapes = [
  new SphereGeometry(1, 12, 8),
  new CylinderGeometry(taper, 1, 1, 12, 1, true).translate(0, 0.5, 0),
  pillow(0.5, 0.24),
];
const [BALL, BONE, PAD] = [0, 1, 2];

const matrix = new Matrix4();
/** The axes, the size and the place of the part that is put next. */
const [across, along, through] = [new Vector3(), new Vector3(), new Vector3()];
const size = new Vector3();
const place = new Vector3();
const knuckles = new Vector3();
const breadth = new Vector3();
const skin = new Color();

/** `normalize` allocates for the number that it passes on. */
function unit(vector: Vector3): void {
  const length = Math.sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z) + 1e-9;
  vector.x /= length;
  vector.y /= length;
  vector.z /= length;
}

/** Hands in gloves, which are listed anew in each frame, and drawn in three calls for each material. */
export class Gloves {
  /** Of the cuffs that are added next. The glove is a paler shade of it. */
  readonly color = new Color();

  private readonly batches: Batch[][];
  private readonly counts = [0, 0, 0];

  /** Each of `materials` draws every hand, after the one before. */
  constructor(parent: Object3D, materials: Material[], order = 0) {
    this.batches = shapes.map((shape) =>
      materials.map((material, pass) => new Batch(parent, shape, material, { order: order + pass })),
    );
  }

  clear(): void {
    for (let shape = 0; shape < shapes.length; shape++) {
      this.counts[shape] = 0;
      for (let pass = 0; pass < this.batches[shape].length; pass++) this.batches[shape][pass].resize(0);
    }
  }

  add(hand: Skeleton): void {
    skin.r = 0.7 * pale.r + 0.3 * this.color.r;
    skin.g = 0.7 * pale.g + 0.3 * this.color.g;
    skin.b = 0.7 * pale.b + 0.3 * this.color.b;
    this.addPalm(hand);
    for (let digit = 0; digit < 5; digit++) this.addDigit(hand, digit);
  }

  dispose(): void {
    for (const batch of this.batches.flat()) batch.dispose();
  }

  private addPalm(hand: Skeleton): void {
    const { joints } = hand;
    const wrist = joints[0];
    knuckles.addVectors(joints[roots[2]], joints[roots[3]]).multiplyScalar(0.5);
    const { x, y, z } = breadth.subVectors(joints[roots[1]], joints[roots[4]]);
    // The ball of the thumb.
    this.lay(wrist, joints[roots[0]]);
    place.lerpVectors(wrist, joints[roots[0]], 0.55);
    size.x = 0.32 * hand.size;
    size.y *= 0.68;
    size.z = 0.24 * hand.size;
    this.put(BALL, skin);

    this.lay(wrist, knuckles);
    place.lerpVectors(wrist, knuckles, 0.54);
    size.x = Math.sqrt(x * x + y * y + z * z) / 2 + 0.17 * hand.size;
    size.y *= 0.56;
    size.z = 0.21 * hand.size;
    this.put(PAD, skin);

    place.copy(wrist);
    size.x = 0.4 * hand.size;
    size.y = 0.36 * hand.size;
    size.z = 0.25 * hand.size;
    this.put(PAD, skin);

    size.x = 0.5 * hand.size;
    size.y = 0.17 * hand.size;
    size.z = 0.34 * hand.size;
    place.lerpVectors(wrist, knuckles, -0.22);
    this.put(PAD, this.color);
  }

  private addDigit(hand: Skeleton, digit: number): void {
    const { joints } = hand;
    const tip = digit === 0 ? 4 : roots[digit] + 3;
    let radius = radii[digit] * hand.size;
    for (let n = roots[digit]; n <= tip; n++) {
      place.copy(joints[n]);
      size.x = size.z = radius;
      if (n < tip) {
        this.lay(joints[n], joints[n + 1]);
        this.put(BONE, skin);
      }
      size.y = radius;
      this.put(BALL, skin);
      radius *= taper;
    }
  }

  /** Lays the next part's Y along a bone, with its X as near to the line of the knuckles as can be. */
  private lay(from: Vector3, to: Vector3): void {
    const { x, y, z } = along.subVectors(to, from);
    size.y = Math.sqrt(x * x + y * y + z * z);
    unit(along);
    unit(through.crossVectors(breadth, along));
    across.crossVectors(along, through);
  }

  private put(shape: number, color: Color): void {
    const slot = this.counts[shape]++;
    matrix.makeBasis(across, along, through).scale(size).setPosition(place);
    for (let pass = 0; pass < this.batches[shape].length; pass++) {
      const batch = this.batches[shape][pass];
      batch.resize(slot + 1);
      batch.place(slot, matrix);
      batch.tint(slot, color);
    }
  }
}
