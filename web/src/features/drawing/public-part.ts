import type { Sketch, Vec3 } from "../../net";

/** What the host sends the other players of a sketch: a stroke without its hidden points, and any other whole or not at all. */
export function publicPart(sketch: Sketch, isHidden: (point: Vec3) => boolean): Sketch[] {
  if (sketch.seats?.length) return [];
  const [points, gaps] = [[] as Vec3[], [] as number[]];
  let broken = false;
  for (const [at, point] of sketch.points.entries()) {
    const hidden = isHidden(point);
    if (!hidden && points.length > 0 && (broken || sketch.gaps?.includes(at))) gaps.push(points.length);
    if (!hidden) points.push(point);
    broken = hidden;
  }
  if (points.length === sketch.points.length) return [sketch];
  return points.length === 0 || sketch.shape || sketch.text || sketch.image
    ? []
    : [{ ...sketch, points, gaps }];
}
