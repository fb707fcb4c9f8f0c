import { Box3, type BufferGeometry, Color, Float32BufferAttribute, Triangle, Vector3 } from "three";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { BARE } from "./material";
import type { Triple } from "./piece";

type Parts = BufferGeometry | BufferGeometry[];

/** Gives parts a fixed colour, or with a number a shade of the piece's own: 1 is the tint, 0 is black. */
export function paint(color: string | number, ...parts: Parts[]): BufferGeometry[] {
  const value = typeof color === "number" ? [0, 0, 0, color] : [...new Color(color).toArray(), 0];
  return parts.flat().map((part) => {
    const values = Array.from({ length: part.getAttribute("position").count * 4 }, (_, i) => value[i % 4]);
    return part.setAttribute("paint", new Float32BufferAttribute(values, 4));
  });
}

/** Where a point of a triangle with this normal lies on the decal, or nothing to leave the triangle bare. */
export type Projection = (point: Vector3, normal: Vector3) => readonly number[] | undefined;

export function project(geometry: BufferGeometry, projection: Projection): BufferGeometry {
  const result = geometry.index ? geometry.toNonIndexed() : geometry;
  const positions = result.getAttribute("position");
  const triangle = new Triangle();
  const normal = new Vector3();
  const uv: number[] = [];
  for (let i = 0; i < positions.count; i += 3) {
    triangle.setFromAttributeAndIndices(positions, i, i + 1, i + 2).getNormal(normal);
    for (const point of [triangle.a, triangle.b, triangle.c])
      uv.push(...(projection(point, normal) ?? [BARE, BARE]));
  }
  return result.setAttribute("uv", new Float32BufferAttribute(uv, 2));
}

/** Lays the decal on what faces up, with the top of the picture towards -Z. */
export function fromAbove([width, , depth]: Triple): Projection {
  return (point, normal) => (normal.y > 0.1 ? [0.5 + point.x / width, 0.5 - point.z / depth] : undefined);
}

/**
 * Joins parts into one geometry that fills the unit cube. A model with parts that overhang gives the width and
 * depth of its footprint, about the Y axis.
 */
export function assemble(parts: Parts[], footprint?: readonly [number, number]): BufferGeometry {
  const geometry = join(parts);
  const bounds = new Box3().setFromArray(geometry.getAttribute("position").array);
  const size = bounds.getSize(new Vector3());
  const centre = bounds.getCenter(new Vector3());
  if (footprint) {
    size.set(footprint[0], size.y, footprint[1]);
    centre.set(0, centre.y, 0);
  }
  return geometry.translate(-centre.x, -centre.y, -centre.z).scale(1 / size.x, 1 / size.y, 1 / size.z);
}

/** Joins parts as they stand. Those that were not painted take the tint. */
export function join(parts: Parts[]): BufferGeometry {
  return mergeGeometries(
    parts.flat().map((part) => {
      if (!part.hasAttribute("paint")) paint(1, part);
      if (!part.hasAttribute("uv")) {
        const bare = new Float32Array(part.getAttribute("position").count * 2).fill(BARE);
        part.setAttribute("uv", new Float32BufferAttribute(bare, 2));
      }
      return part.index ? part : mergeVertices(part);
    }),
  );
}

/** Keeps the decal off parts. */
export function bare(...parts: Parts[]): BufferGeometry[] {
  return parts.flat().map((part) => part.deleteAttribute("uv"));
}
