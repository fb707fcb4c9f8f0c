import { BoxGeometry, IcosahedronGeometry } from "three";
import { fixed } from "./design";
import { seeded } from "./drawing";
import { MATT } from "./material";
import { assemble, paint } from "./model";
import type { Triple } from "./piece";
import { deform, lathe, rod } from "./solids";

function tree() {
  const boughs = [0, 1, 2, 3].map((tier) => {
    const [radius, y] = [0.62 - tier * 0.12, 0.45 + tier * 0.38];
    const cone = lathe(14, [0, y + 0.1, radius, y], [0, y + 0.8 - tier * 0.06]);
    const ragged = deform(
      cone,
      (point) => {
        const jut = Math.cos(7 * Math.atan2(point.x, point.z)) * Math.hypot(point.x, point.z);
        point.set(point.x * (1 + jut * 0.18), point.y - jut * 0.09, point.z * (1 + jut * 0.18));
      },
      true,
    );
    return paint(0.7 + tier * 0.2, ragged.rotateY(tier));
  });
  return assemble([
    paint("#46592c", lathe(14, [0, 0, 0.6, 0], [0.5, 0.08], [0, 0.14])),
    paint("#54371f", rod([0, 0.05, 0], [0, 0.7, 0], 0.13, 0.08)),
    ...boughs,
  ]);
}

function rock() {
  const boulder = (radius: number, x: number, z: number) =>
    deform(new IcosahedronGeometry(1, 1), (point) => {
      point.multiplyScalar(
        radius * (1 + 0.14 * Math.sin(point.x * 7 + point.y * 5 + x * 9) * Math.cos(point.z * 6)),
      );
      point.set(point.x + x, Math.max(0, point.y + radius * 0.45), point.z + z);
    });
  return assemble([
    boulder(0.4, -0.08, -0.04),
    paint(0.75, boulder(0.23, 0.29, 0.18)),
    paint(0.6, boulder(0.14, -0.2, 0.34)),
  ]);
}

function wall() {
  const random = seeded(9);
  const stones = [0, 1, 2, 3].flatMap((course) => {
    const joints = course % 2 ? [0, 0.25, 0.75, 1.25, 1.75, 2.25, 2.75, 3] : [0, 0.5, 1, 1.5, 2, 2.5, 3];
    return joints.slice(1).flatMap((end, i) => {
      const stone = new BoxGeometry(end - joints[i] - 0.025, 0.205, 0.35 + random() * 0.05);
      return paint(
        0.65 + random() * 0.45,
        stone.translate((end + joints[i]) / 2, course * 0.225 + 0.1025, 0),
      );
    });
  });
  return assemble([stones, paint(0.25, new BoxGeometry(2.94, 0.84, 0.3).translate(1.5, 0.42, 0))]);
}

const slab = (size: Triple, centre: Triple) => new BoxGeometry(...size).translate(...centre);

/** A map has thousands, so this is two boxes. */
const partition = () =>
  assemble([paint(0.6, slab([1, 0.86, 0.86], [0, -0.07, 0])), slab([1, 0.14, 1], [0, 0.43, 0])]);

function door(open: boolean) {
  const frame = [-1, 1].map((side) => slab([0.1, 1, 1], [0.45 * side, 0, 0]));
  const sill = slab([0.8, 0.03, 1], [0, -0.485, 0]);
  if (open) return assemble([paint("#6d6870", frame), sill]);
  const planks = [-1.5, -0.5, 0.5, 1.5].map((at, n) =>
    paint(n % 2 ? 0.82 : 1, slab([0.19, 0.9, 0.55], [0.2 * at, -0.03, 0])),
  );
  const bands = [-0.28, 0.22].map((y) => slab([0.8, 0.07, 0.65], [0, y, 0]));
  const ring = slab([0.08, 0.1, 0.85], [0.25, -0.03, 0]);
  return assemble([
    paint("#6d6870", frame),
    sill,
    ...planks,
    paint("#2b2a2e", bands),
    paint("#d9b04c", ring),
  ]);
}

export const terrainDesigners = {
  partition: fixed("partition", MATT, partition),
  door: fixed("door", MATT, () => door(false)),
  doorway: fixed("doorway", MATT, () => door(true)),
  tree: fixed("tree", MATT, tree),
  rock: fixed("rock", MATT, rock),
  wall: fixed("wall", MATT, wall),
};
