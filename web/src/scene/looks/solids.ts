import {
  BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Float32BufferAttribute,
  LatheGeometry,
  Quaternion,
  Shape,
  SphereGeometry,
  SplineCurve,
  Triangle,
  Vector2,
  Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { Triple } from "./piece";

function pairs(numbers: readonly number[]): Vector2[] {
  return Array.from(
    { length: numbers.length / 2 },
    (_, i) => new Vector2(numbers[2 * i], numbers[2 * i + 1]),
  );
}

/**
 * Turns a profile about Y. Each run is radius, height, radius, height and so on, from the bottom up: a smooth
 * curve that goes on from the run before it, with a crease between the two.
 */
export function lathe(sides: number, ...runs: number[][]): BufferGeometry {
  const points: Vector2[] = [];
  for (const run of runs) {
    const knots = [...points.slice(-1), ...pairs(run)];
    points.push(...(knots.length > 2 ? new SplineCurve(knots).getPoints(2 * (knots.length - 1)) : knots));
  }
  const geometry = new LatheGeometry(points, sides);
  geometry.normalizeNormals();
  // A crease is two rings in one place, and the triangles between them have no area.
  const [index, positions] = [Array.from(geometry.index?.array ?? []), geometry.getAttribute("position")];
  const triangle = new Triangle();
  const solid = (at: number) =>
    triangle.setFromAttributeAndIndices(positions, index[at], index[at + 1], index[at + 2]).getArea() > 1e-10;
  return geometry.setIndex(index.filter((_, i) => solid(i - (i % 3))));
}

/** A box with eased edges. */
export function box(size: Triple, centre: Triple = [0, 0, 0], bevel = 0.04): BufferGeometry {
  return new RoundedBoxGeometry(...size, 1, Math.min(bevel, Math.min(...size) / 4)).translate(...centre);
}

/** A sphere, or with three radii an ellipsoid. */
export function ball(radius: number | Triple, centre: Triple, sides = 12): BufferGeometry {
  const radii: Triple = typeof radius === "number" ? [radius, radius, radius] : radius;
  return new SphereGeometry(1, sides, Math.ceil(sides * 0.6)).scale(...radii).translate(...centre);
}

/** A cylinder or cone between two points. */
export function rod(from: Triple, to: Triple, radius: number, endRadius = radius, sides = 8): BufferGeometry {
  const along = new Vector3(...to).sub(new Vector3(...from));
  return new CylinderGeometry(endRadius, radius, along.length(), sides)
    .translate(0, along.length() / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.normalize()))
    .translate(...from);
}

/** A flat outline in X and Y, given a thickness about Z = 0. */
export function plate(outline: Shape | number[], thickness: number, bevel = 0): BufferGeometry {
  const depth = thickness - 2 * bevel;
  return new ExtrudeGeometry(outline instanceof Shape ? outline : new Shape(pairs(outline)), {
    depth,
    bevelEnabled: bevel > 0,
    bevelSize: bevel,
    bevelThickness: bevel,
    bevelSegments: 1,
    curveSegments: 3,
  }).translate(0, 0, -depth / 2);
}

/** A rectangle with round corners, anticlockwise. */
export function roundedOutline(width: number, height: number, radius: number, steps = 4): Vector2[] {
  return [0, 1, 2, 3].flatMap((corner) => {
    const x = (corner % 3 === 0 ? 1 : -1) * (width / 2 - radius);
    const y = (corner < 2 ? 1 : -1) * (height / 2 - radius);
    return Array.from({ length: steps + 1 }, (_, step) => {
      const angle = ((corner + step / steps) * Math.PI) / 2;
      return new Vector2(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
    });
  });
}

/** A smooth skin over closed rings of equally many points. */
export function loft(rings: Vector3[][]): BufferGeometry {
  const sides = rings[0].length;
  const index: number[] = [];
  for (let at = 0; at < (rings.length - 1) * sides; at++) {
    const next = at - (at % sides) + ((at + 1) % sides);
    index.push(at, next, at + sides, next, next + sides, at + sides);
  }
  const positions = rings.flat().flatMap((point) => point.toArray());
  const geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.setIndex(index).computeVertexNormals();
  return geometry;
}

/** Moves every vertex, and shades the result anew: smoothly, or in facets. */
export function deform(
  geometry: BufferGeometry,
  move: (point: Vector3) => void,
  faceted = false,
): BufferGeometry {
  const result = faceted && geometry.index ? geometry.toNonIndexed() : geometry;
  const positions = result.getAttribute("position");
  const point = new Vector3();
  for (let i = 0; i < positions.count; i++) {
    move(point.fromBufferAttribute(positions, i));
    positions.setXYZ(i, point.x, point.y, point.z);
  }
  result.computeVertexNormals();
  return result;
}

/** Makes something for the left (-1) and the right (1). */
export function both(make: (side: number) => BufferGeometry | BufferGeometry[]): BufferGeometry[] {
  return [-1, 1].flatMap(make);
}

/** Makes copies of a part, evenly turned about Y. */
export function around(count: number, make: () => BufferGeometry): BufferGeometry[] {
  return Array.from({ length: count }, (_, i) => make().rotateY((2 * Math.PI * i) / count));
}
