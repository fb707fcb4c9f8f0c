// What a sketch is made of, in its own space.
import { Vector3 } from "three";
import type { Sketch } from "../../net";

export type Drawn = Pick<Sketch, "points" | "shape" | "text" | "width" | "gaps" | "image">;

/** A line of text. Its middle is `shift` of its length from `at`, along `way`. */
export interface Words {
  text: string;
  at: Vector3;
  way: Vector3;
  height: number;
  shift: number;
}

export interface Figure {
  /** The two ends of each stroke in turn. */
  strokes: Vector3[];
  width: number;
  /** The three corners of each tinted triangle in turn. */
  area: Vector3[];
  words?: Words;
}

export const [PEN_WIDTH, TEXT_HEIGHT] = [0.08, 0.6];

/** A cone is as wide as it is long. */
const HALF_CONE = Math.atan(0.5);
const up = new Vector3(0, 1, 0);

const joined = (points: Vector3[]) => points.slice(1).flatMap((point, at) => [points[at], point]);
const closed = (points: Vector3[]) => joined([...points, points[0]]);
const fanned = (points: Vector3[]) =>
  points.slice(2).flatMap((point, at) => [points[0], points[at + 1], point]);

function arc(centre: Vector3, reach: Vector3, from: number, to: number, steps: number): Vector3[] {
  return Array.from({ length: steps + 1 }, (_, n) =>
    reach
      .clone()
      .applyAxisAngle(up, from + ((to - from) * n) / steps)
      .add(centre),
  );
}

function outlineOf(shape: Sketch["shape"], from: Vector3, to: Vector3, cell: number): Vector3[] {
  const reach = to.clone().sub(from).setY(0);
  const side = reach
    .clone()
    .cross(up)
    .setLength(cell / 2);
  switch (shape) {
    case "box":
      return [from, from.clone().setX(to.x), from.clone().add(reach), from.clone().setZ(to.z)];
    case "cone":
      return [from, ...arc(from, reach, -HALF_CONE, HALF_CONE, 12)];
    case "beam":
      return [1, -1, -1, 1].map((way, n) =>
        from
          .clone()
          .addScaledVector(reach, n >> 1)
          .addScaledVector(side, way),
      );
    default:
      return arc(from, reach, 0, 2 * Math.PI, 48).slice(1);
  }
}

export const isTemplate = (shape: Sketch["shape"]) =>
  shape === "burst" || shape === "cone" || shape === "beam";

/** `scale` says what a template's reach reads as, and how long a cell of the grid is in the sketch's space. */
export function figureOf(sketch: Drawn, scale?: { reading: string; cell: number }): Figure {
  const { shape, text, gaps } = sketch;
  const points = sketch.points.map((point) => new Vector3(...point));
  const [from, to = from] = points;
  const figure: Figure = { strokes: [], width: sketch.width || PEN_WIDTH, area: [] };
  const way = from.equals(to) ? new Vector3(1, 0, 0) : to.clone().sub(from).normalize();
  if (sketch.image) {
    const far = points[2].clone().add(to).sub(from);
    figure.area = [from, points[2], to, to, points[2], far];
  } else if (text) {
    figure.words = { text, at: from, way, height: sketch.width || TEXT_HEIGHT, shift: 0.5 };
  } else if (shape === "arrow") {
    const back = way.clone().multiplyScalar(-Math.min(6 * figure.width, from.distanceTo(to) / 2));
    const [left, right] = arc(to, back, -0.45, 0.45, 1);
    figure.strokes = [from, to, left, to, right, to];
  } else if (shape) {
    const outline = outlineOf(shape, from, to, scale?.cell ?? 1);
    figure.strokes = closed(outline);
    if (scale) {
      const at = from.clone().lerp(to, shape === "burst" ? 0 : 0.62);
      figure.area = fanned(outline);
      figure.words = {
        text: scale.reading,
        at,
        way: new Vector3(1, 0, 0),
        height: 0.55 * scale.cell,
        shift: 0,
      };
    }
  } else {
    const cuts = [0, ...(gaps ?? []), points.length];
    const runs = cuts.slice(1).map((end, at) => points.slice(cuts[at], end));
    figure.strokes = runs.flatMap((run) => joined(run.length > 1 ? run : [run[0], run[0]]));
  }
  return figure;
}
