import {
  type BufferGeometry,
  CatmullRomCurve3,
  Color,
  CylinderGeometry,
  Matrix4,
  MeshStandardMaterial,
  Quaternion,
  TubeGeometry,
  Vector3,
} from "three";
import { type Joint, toWorldPoint, type Vec3 } from "../net";
import { Batch } from "./batch";
import type { Piece } from "./pieces";
import type { World } from "./world";

const ropeLinks = 16;
const ropeRadius = 0.04;
const knuckles = 5;
const coilTurns = 12;
/** The length at which a coil's wire is round. */
const coilLength = 3;

const brass = new Color("#e0b252");
const bronze = new Color("#a87b2e");
const steel = new Color("#b9c2c9");
const hemp = new Color("#cdb184");
const darkHemp = new Color("#b3966a");

/** The colours of the rods that make up each kind. */
const rodColors: Record<Joint["kind"], Color[]> = {
  fixed: [steel, steel, brass, brass],
  hinge: [steel, steel, ...Array.from({ length: knuckles }, (_, n) => (n % 2 ? bronze : brass))],
  rope: Array.from({ length: ropeLinks }, (_, n) => (n % 2 ? darkHemp : hemp)),
  spring: [steel, steel],
};

interface Shown {
  joint: Joint;
  a: Piece;
  b: Piece;
  /** Its first slot among the rods, and its slot among the coils. */
  rod: number;
  coil: number;
}

const up = new Vector3(0, 1, 0);
const origin: Vec3 = [0, 0, 0];
const tuple: Vec3 = [0, 0, 0];
const [from, to, p, q, along, middle, edges] = Array.from({ length: 7 }, () => new Vector3());
const turn = new Quaternion();
const frame = new Quaternion();
const matrix = new Matrix4();

/** Where a joint takes hold of one of its ends, in the world. */
export function anchorOf(joint: Joint, end: 0 | 1, piece: Piece, out: Vector3): Vector3 {
  return out.fromArray(toWorldPoint(tuple, piece.world, joint.frames?.[end].position ?? origin));
}

/** The direction of a hinge's axis in the world, by its first end. */
export function axisOf(joint: Joint, piece: Piece, out: Vector3): Vector3 {
  out.set(1, 0, 0);
  if (joint.frames) out.applyQuaternion(frame.fromArray(joint.frames[0].rotation));
  return out.applyQuaternion(frame.fromArray(piece.world.rotation));
}

/** How far the middle of a rope hangs below the line between its ends, taking it for a parabola. */
export function sagOf(length: number, span: number): number {
  const slack = Math.max(0, length - span);
  return Math.sqrt((3 * span * slack) / 8 + (slack * slack) / 4);
}

function extentAlong({ matrix: { elements: m } }: Piece, axis: Vector3): number {
  let extent = 0;
  for (let i = 0; i < 12; i += 4) extent += Math.abs(m[i] * axis.x + m[i + 1] * axis.y + m[i + 2] * axis.z);
  return extent;
}

/** The point of a piece's box that is nearest to another. */
function nearestIn(piece: Piece, point: Vector3, out: Vector3): Vector3 {
  out.copy(point).applyMatrix4(matrix.copy(piece.matrix).invert());
  return out.clampScalar(-0.5, 0.5).applyMatrix4(piece.matrix);
}

function coilGeometry(): BufferGeometry {
  const steps = coilTurns * 8;
  const points = Array.from({ length: steps + 1 }, (_, n) => {
    const radius = n === 0 || n === steps ? 0 : 0.16;
    const angle = (n * Math.PI) / 4;
    return new Vector3(radius * Math.cos(angle), (n / steps - 0.5) * coilLength, radius * Math.sin(angle));
  });
  return new TubeGeometry(new CatmullRomCurve3(points), steps * 1.5, 0.028, 5).scale(1, 1 / coilLength, 1);
}

/** Lays an instance that is one unit long on Y from one point to another. */
function stretch(batch: Batch, slot: number, start: Vector3, end: Vector3, radius: number): void {
  const length = along.subVectors(end, start).length();
  if (length > 1e-4) turn.setFromUnitVectors(up, along.divideScalar(length));
  const width = length > 1e-4 ? radius : 1e-4;
  edges.set(width, Math.max(length, 1e-4), width);
  batch.place(slot, matrix.compose(middle.lerpVectors(start, end, 0.5), turn, edges));
}

function place(rods: Batch, coils: Batch, { joint, a, b, rod, coil }: Shown): void {
  anchorOf(joint, 0, a, from);
  anchorOf(joint, 1, b, to);
  if (joint.kind === "rope") {
    const sag = sagOf(joint.length ?? 0, from.distanceTo(to));
    p.copy(from);
    for (let link = 0; link < ropeLinks; link++) {
      const t = (link + 1) / ropeLinks;
      q.lerpVectors(from, to, t);
      q.y = Math.max(Math.min(q.y, ropeRadius), q.y - 4 * sag * t * (1 - t));
      stretch(rods, rod + link, p, q, ropeRadius);
      p.copy(q);
    }
  } else if (joint.kind === "spring") {
    const span = Math.max(from.distanceTo(to), 1e-3);
    p.lerpVectors(from, to, Math.min(0.3, a.radius / 2 / span));
    q.lerpVectors(to, from, Math.min(0.3, b.radius / 2 / span));
    stretch(rods, rod, from, p, 0.028);
    stretch(rods, rod + 1, to, q, 0.028);
    stretch(coils, coil, p, q, 1);
  } else if (joint.kind === "fixed") {
    // The struts are inside the pieces where those touch, and bridge the gap where they do not.
    stretch(rods, rod, p.fromArray(a.world.position), from, 0.06);
    stretch(rods, rod + 1, q.fromArray(b.world.position), to, 0.06);
    stretch(rods, rod + 2, from, p.sub(from).setLength(0.07).add(from), 0.15);
    stretch(rods, rod + 3, to, q.sub(to).setLength(0.07).add(to), 0.15);
  } else {
    stretch(rods, rod, nearestIn(a, from, p), from, 0.03);
    stretch(rods, rod + 1, nearestIn(b, from, q), from, 0.03);
    const axis = axisOf(joint, a, to);
    const length = 0.7 * Math.min(extentAlong(a, axis), extentAlong(b, axis));
    for (let n = 0; n < knuckles; n++) {
      p.copy(from).addScaledVector(axis, length * ((n + 0.03) / knuckles - 0.5));
      q.copy(from).addScaledVector(axis, length * ((n + 0.97) / knuckles - 0.5));
      stretch(rods, rod + 2 + n, p, q, Math.min(0.085, 0.03 + length / 25));
    }
  }
}

/** Draws every joint between its ends. A frame touches only those whose ends have moved. */
export function joints({ stage, replica, motion, pieces }: World): void {
  const material = new MeshStandardMaterial({ roughness: 0.45 });
  const rods = new Batch(stage.scene, new CylinderGeometry(1, 1, 1, 10), material, { shadows: true });
  const coils = new Batch(stage.scene, coilGeometry(), material, { shadows: true });
  const byEnd = new Map<string, Shown[]>();
  const ends = new Set<string>();
  let stale = true;

  const rebuild = () => {
    let [rod, coil] = [0, 0];
    byEnd.clear();
    ends.clear();
    for (const joint of replica.joints.values()) {
      ends.add(joint.a).add(joint.b);
      const [a, b] = [pieces.all.get(joint.a), pieces.all.get(joint.b)];
      if (!a || !b) continue;
      const shown = { joint, a, b, rod, coil };
      rods.resize(rod + rodColors[joint.kind].length);
      for (const color of rodColors[joint.kind]) rods.tint(rod++, color);
      if (joint.kind === "spring") {
        coils.resize(coil + 1);
        coils.tint(coil++, steel);
      }
      place(rods, coils, shown);
      for (const id of [joint.a, joint.b]) byEnd.set(id, [...(byEnd.get(id) ?? []), shown]);
    }
    rods.resize(rod);
    coils.resize(coil);
    stale = false;
    stage.invalidate(true);
  };
  const outdate = () => {
    stale = true;
    stage.wake();
  };
  replica.on("jointsChanged", outdate);
  replica.on("entityChanged", ({ id }) => ends.has(id) && outdate());
  stage.onFrame("follow", () => {
    if (stale) rebuild();
    for (let i = 0; byEnd.size > 0 && i < motion.changedCount; i++) {
      const moved = byEnd.get(motion.changed[i].id);
      for (let n = 0; moved && n < moved.length; n++) place(rods, coils, moved[n]);
    }
    return false;
  });
}
