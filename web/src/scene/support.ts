// What lies under a carried piece, judged by boxes around the parts of each collider.
import { Matrix4 } from "three";
import type { Piece } from "./pieces";

// A box is a matrix that takes the unit cube to it.
const part = new Matrix4();
const whole = [{ size: [1, 1, 1], offset: undefined }];
/** Boxes that overlap by less than this merely touch. */
const touch = 0.03;

export function halfHeight({ elements: m }: Matrix4): number {
  return (Math.abs(m[1]) + Math.abs(m[5]) + Math.abs(m[9])) / 2;
}

function apartAcrossEdgesOf(edges: number[], a: number[], b: number[]): boolean {
  for (let edge = 0; edge < 12; edge += 4) {
    const x = -edges[edge + 2];
    const z = edges[edge];
    const length = Math.sqrt(x * x + z * z);
    if (length < 1e-4) continue;
    let reach = 0;
    for (let i = 0; i < 12; i += 4)
      reach += Math.abs(a[i] * x + a[i + 2] * z) + Math.abs(b[i] * x + b[i + 2] * z);
    if (Math.abs((a[12] - b[12]) * x + (a[14] - b[14]) * z) > reach / 2 - touch * length) return true;
  }
  return false;
}

/** Whether two boxes overlap as seen from above. */
export function overlapFromAbove({ elements: a }: Matrix4, { elements: b }: Matrix4): boolean {
  return !apartAcrossEdgesOf(a, a, b) && !apartAcrossEdgesOf(b, a, b);
}

function topOf(piece: Piece, box: Matrix4): number {
  const shapes = piece.prefab?.collider ?? whole;
  let top = 0;
  for (let i = 0; i < shapes.length; i++) {
    const { size, offset } = shapes[i];
    part.makeScale(size[0], size[1], size[2]);
    if (offset) part.setPosition(offset[0], offset[1], offset[2]);
    part.premultiply(piece.matrix);
    if (overlapFromAbove(part, box)) top = Math.max(top, part.elements[13] + halfHeight(part));
  }
  return top;
}

/** The height of the highest of these pieces under or over a box, or 0 for the table. */
export function supportUnder(box: Matrix4, pieces: readonly Piece[]): number {
  const m = box.elements;
  let squares = 0;
  for (let i = 0; i < 12; i++) squares += m[i] * m[i];
  const radius = Math.sqrt(squares) / 2;
  let top = 0;
  for (let i = 0; i < pieces.length; i++) {
    const piece = pieces[i];
    const x = piece.world.position[0] - m[12];
    const z = piece.world.position[2] - m[14];
    const reach = radius + piece.radius;
    if (x * x + z * z <= reach * reach) top = Math.max(top, topOf(piece, box));
  }
  return top;
}

/** Sets `out` to a level box around all that `box` passes over on a move by x and z, with a margin. */
export function sweepOf(
  out: Matrix4,
  { elements: m }: Matrix4,
  x: number,
  z: number,
  margin: number,
): Matrix4 {
  const length = Math.sqrt(x * x + z * z);
  const alongX = length > 1e-3 ? x / length : 1;
  const alongZ = length > 1e-3 ? z / length : 0;
  let long = length + 2 * margin;
  let wide = 2 * margin;
  for (let edge = 0; edge < 12; edge += 4) {
    long += Math.abs(m[edge] * alongX + m[edge + 2] * alongZ);
    wide += Math.abs(m[edge] * alongZ - m[edge + 2] * alongX);
  }
  out.identity().setPosition(m[12] + x / 2, 0, m[14] + z / 2);
  out.elements[0] = alongX * long;
  out.elements[2] = alongZ * long;
  out.elements[8] = -alongZ * wide;
  out.elements[10] = alongX * wide;
  return out;
}
