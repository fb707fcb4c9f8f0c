import { ShapeUtils, Vector2 } from "three";

const MOST_LOOPS = 24;

/**
 * The outer edges of what is opaque in a square mask of alphas, by marching squares. They are in the
 * unit square about the origin with Y up, largest first. Holes and specks are left out.
 */
export function contours(alphas: ArrayLike<number>, side: number): Vector2[][] {
  const alpha = (x: number, y: number) =>
    x < 0 || y < 0 || x >= side || y >= side ? 0 : alphas[y * side + x];
  // Each crossing lies between two neighbouring samples, and leads to the next along its loop.
  const crossings = new Map<number, { point: Vector2; next: number }>();
  for (let y = -1; y < side; y++) {
    for (let x = -1; x < side; x++) {
      const corner = (n: number) =>
        [x + (n % 4 === 1 || n % 4 === 2 ? 1 : 0), y + (n % 4 >= 2 ? 1 : 0)] as const;
      const solid = (n: number) => alpha(...corner(n)) >= 128;
      const edge = (n: number) =>
        (corner(n)[1] + corner(n + 1)[1]) * 4 * side + corner(n)[0] + corner(n + 1)[0];
      for (let from = 0; from < 4; from++) {
        if (solid(from) || !solid(from + 1)) continue;
        let to = from + 1;
        while (solid(to + 1)) to++;
        const [outside, inside] = [corner(from), corner(from + 1)];
        const share = (127.5 - alpha(...outside)) / (alpha(...inside) - alpha(...outside));
        const at = new Vector2(...outside).lerp(new Vector2(...inside), share);
        const point = new Vector2((at.x + 0.5) / side - 0.5, 0.5 - (at.y + 0.5) / side);
        crossings.set(edge(from), { point, next: edge(to) });
      }
    }
  }
  const loops: Vector2[][] = [];
  for (let [key] of crossings) {
    const loop: Vector2[] = [];
    for (let crossing = crossings.get(key); crossing; crossing = crossings.get(key)) {
      loop.push(crossing.point);
      crossings.delete(key);
      key = crossing.next;
    }
    if (ShapeUtils.area(loop) > 0.002) loops.push(loop);
  }
  return loops.sort((a, b) => ShapeUtils.area(b) - ShapeUtils.area(a)).slice(0, MOST_LOOPS);
}
