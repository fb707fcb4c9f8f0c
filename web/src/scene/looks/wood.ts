import type { BufferGeometry } from "three";
import { type Pen, picture, seeded, stroke } from "./drawing";
import type { Finish } from "./material";
import { project } from "./model";
import type { Triple } from "./piece";
import { box } from "./solids";

/** The units that one repeat of the shared grain covers. */
export const GRAIN_SPAN = 4;

/** Streaks a rectangle about the origin, along X, over whatever colour it has. The pattern tiles. */
export function grain(pen: Pen, width: number, height: number, seed: number, strength = 1): void {
  const random = seeded(seed);
  const waves = Math.max(1, Math.round(width / 500));
  const phase = random() * 7;
  for (let streaks = Math.min(900, height * 0.6); streaks > 0; streaks--) {
    const y = (random() - 0.5) * height;
    const drift = random() * 7;
    const broad = random() < 0.15;
    const color = random() < 0.7 ? "48 22 6" : "255 226 180";
    const alpha = strength * (broad ? 0.05 : 0.13) * random();
    const thickness = broad ? 6 + random() * 16 : 0.5 + random() * 1.4;
    for (const shift of Math.abs(y) > height / 2 - 20 ? [0, -Math.sign(y) * height] : [0]) {
      const path = new Path2D();
      for (let step = -1; step <= 25; step++) {
        const turn = (step / 24) * 2 * Math.PI * waves;
        const bend = Math.sin(turn + phase + 2 * Math.sin((y / height) * 2 * Math.PI));
        path.lineTo(
          (step / 24 - 0.5) * width,
          y + shift + Math.min(5, width / 90) * bend + 0.8 * Math.sin(2 * turn + drift),
        );
      }
      stroke(pen, `rgb(${color} / ${alpha})`, thickness, path);
    }
  }
}

export const WOOD: Finish = {
  key: "wood",
  roughness: 0.55,
  repeats: true,
  decal: () => picture(400, 400, 512, (pen) => grain(pen, 400, 400, 1, 1.3)),
};

/** A board whose grain runs along its longest side. */
export function timber(size: Triple, centre: Triple = [0, 0, 0], bevel = 0.04): BufferGeometry {
  const axes = [0, 1, 2].sort((a, b) => size[b] - size[a]);
  return project(box(size, centre, bevel), (point, normal) => {
    const facing = axes.reduce((a, b) =>
      Math.abs(normal.getComponent(b)) > Math.abs(normal.getComponent(a)) ? b : a,
    );
    return axes
      .filter((axis) => axis !== facing)
      .map((axis) => point.getComponent(axis) / GRAIN_SPAN + facing * 0.3);
  });
}
