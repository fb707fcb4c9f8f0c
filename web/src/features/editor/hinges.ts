// Hinges lie along an edge of the box around the piece that swings.
import { type Matrix4, Vector3 } from "three";
import type { Vec3 } from "../../net";

/** The middle of each edge of the unit cube. Those that a lid or a door most often has come first. */
export const edges = {
  "Bottom back": [0, -0.5, -0.5],
  "Back left": [-0.5, 0, -0.5],
  "Bottom left": [-0.5, -0.5, 0],
  "Bottom right": [0.5, -0.5, 0],
  "Bottom front": [0, -0.5, 0.5],
  "Back right": [0.5, 0, -0.5],
  "Front left": [-0.5, 0, 0.5],
  "Front right": [0.5, 0, 0.5],
  "Top back": [0, 0.5, -0.5],
  "Top left": [-0.5, 0.5, 0],
  "Top right": [0.5, 0.5, 0],
  "Top front": [0, 0.5, 0.5],
} satisfies Record<string, Vec3>;

export type Edge = keyof typeof edges;
export const edgeNames = Object.keys(edges) as Edge[];

// A box is a matrix that takes the unit cube to it.
export const middleOf = (box: Matrix4, edge: Edge) => new Vector3(...edges[edge]).applyMatrix4(box);

export function endsOf(box: Matrix4, edge: Edge): [Vector3, Vector3] {
  const end = (side: number) => new Vector3(...edges[edge].map((x) => x || side)).applyMatrix4(box);
  return [end(-0.5), end(0.5)];
}

/** The edge with the least cost. Of those that are all but equal it takes the first. */
export function bestEdge(cost: (edge: Edge) => number): Edge {
  return edgeNames.reduce((best, edge) => (cost(edge) < cost(best) - 0.02 ? edge : best));
}

/** The edge of a box that lies nearest to another box. */
export function edgeFacing(box: Matrix4, other: Matrix4): Edge {
  const inverse = other.clone().invert();
  const gap = (point: Vector3) =>
    point.clone().applyMatrix4(inverse).clampScalar(-0.5, 0.5).applyMatrix4(other).distanceTo(point);
  const cost = (edge: Edge) => {
    const [from, to] = endsOf(box, edge);
    // A lid's long edge is a likelier hinge than its corner.
    return (gap(from) + gap(to)) / 2 + 0.05 / (from.distanceTo(to) + 0.05);
  };
  return bestEdge(cost);
}

/** A hinge on an edge of `box`, whose axis is such that positive angles swing it away from `base`. */
export function hingeOn(box: Matrix4, edge: Edge, base: Matrix4): { anchor: Vec3; axis: Vec3 } {
  const [from, to] = endsOf(box, edge);
  const anchor = middleOf(box, edge);
  const centre = new Vector3().setFromMatrixPosition(box);
  const axis = to.sub(from).normalize();
  const away = centre.clone().sub(new Vector3().setFromMatrixPosition(base));
  const arm = centre.sub(anchor);
  if (axis.clone().cross(arm).dot(away) < 0) axis.negate();
  return { anchor: anchor.toArray(), axis: axis.toArray() };
}
