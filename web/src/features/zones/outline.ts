import { Vector2 } from "three";
import type { Vec3 } from "../../net";

/** The outline of some points as seen from above, as X and Z, anticlockwise in that plane. */
export function outlineOf(points: readonly Vec3[]): Vector2[] {
  const flat = points
    .map(([x, , z]) => new Vector2(Number(x.toFixed(4)), Number(z.toFixed(4))))
    .sort((a, b) => a.x - b.x || a.y - b.y);
  const turnsLeft = (a: Vector2, b: Vector2, c: Vector2) => b.clone().sub(a).cross(c.clone().sub(b)) > 1e-3;
  const side = (run: Vector2[]) => {
    const kept: Vector2[] = [];
    for (const point of run) {
      while (kept.length > 1 && !turnsLeft(kept[kept.length - 2], kept[kept.length - 1], point)) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return [...side(flat), ...side([...flat].reverse())];
}

/** An outline whose sides have each moved inwards by a distance. */
export function inset(outline: readonly Vector2[], by: number): Vector2[] {
  const inward = (from: Vector2, to: Vector2) => new Vector2(from.y - to.y, to.x - from.x).normalize();
  return outline.map((corner, n) => {
    const before = inward(outline[(n + outline.length - 1) % outline.length], corner);
    const after = inward(corner, outline[(n + 1) % outline.length]);
    const mitre = by / Math.max(0.2, 1 + before.dot(after));
    return corner.clone().addScaledVector(before.add(after), mitre);
  });
}
