import { TorusGeometry } from "three";
import { builtIn } from "../../language/host";
import { type Designer, fixed } from "./design";
import { fill, inkOn, type Pen, panel, picture, seeded } from "./drawing";
import { POLISHED } from "./material";
import { assemble, bare, paint, project } from "./model";
import { countOf, type Prefab, type Triple } from "./piece";
import { ball, both, box, deform, lathe, rod } from "./solids";
import { write } from "./text";
import { timber, WOOD } from "./wood";

/** Each box of a prefab's collider at a real size, so that walls are drawn where they stand. The floor is first. */
export function colliderBoxes(prefab: Prefab, [x, y, z]: Triple): { size: Triple; centre: Triple }[] {
  const scaled = (v: Triple): Triple => [v[0] * x, v[1] * y, v[2] * z];
  return (prefab.collider ?? []).map((shape) => ({
    size: scaled(shape.size),
    centre: scaled(shape.offset ?? [0, 0, 0]),
  }));
}

function openBox(lining?: string): Designer {
  return ({ size }, prefab) => ({
    shape: [prefab.name, size],
    finish: WOOD,
    model() {
      const boxes = colliderBoxes(prefab, size);
      const [{ size: floor, centre }] = boxes;
      const felt = box(
        [floor[0] * 0.96, floor[1] / 2, floor[2] * 0.96],
        [0, centre[1] + floor[1] / 4 + 0.004, 0],
        0.001,
      );
      return assemble([
        boxes.map((part) => timber(part.size, part.centre, 0.03)),
        lining ? paint(lining, bare(felt)) : [],
      ]);
    },
  });
}

function pouch() {
  const profile = [0, 0, 0.45, 0.02, 0.64, 0.22, 0.6, 0.52, 0.38, 0.84, 0.19, 1.0, 0.24, 1.13, 0.35, 1.28];
  const cloth = deform(lathe(40, profile, [0.15, 1.14], [0, 1.1]), (point) => {
    const pleat =
      1 + 0.17 * Math.max(0, point.y - 0.55) ** 1.2 * 1.6 * Math.cos(10 * Math.atan2(point.x, point.z));
    point.set(point.x * pleat, point.y, point.z * pleat);
  });
  const cord = [
    new TorusGeometry(0.215, 0.035, 6, 16).rotateX(Math.PI / 2).translate(0, 1, 0),
    ...both((side) => [
      rod([0.22, 1, 0], [0.55, 0.68, side * 0.1], 0.02),
      ball(0.05, [0.56, 0.66, side * 0.1], 8),
    ]),
  ];
  const printed = project(cloth, ({ x, y }, { z }) => [0.5 + (z < 0 ? -x : x) / 1.3, y / 1.3]);
  return assemble([printed, paint("#d9b45c", bare(cord))]);
}

const bag: Designer = (piece) => {
  const { infinite, color } = piece;
  const label = builtIn(piece.label);
  const ink = inkOn(color);
  const amount = infinite ? "∞" : String(countOf(piece));
  const draw = (pen: Pen) => {
    write(pen, label, ink, { y: -6, width: 150, height: 44, size: 40 });
    const y = label ? 38 : 20;
    fill(pen, "#0005", panel(36 + 22 * amount.length, 44, 22, 0, y));
    write(pen, amount, "#fff", { y, width: 130, height: 44, size: 38 });
  };
  return {
    shape: "bag",
    model: pouch,
    finish: { key: ["bag", label, amount, ink], roughness: 0.95, decal: () => picture(260, 260, 256, draw) },
  };
};

function bowl() {
  const random = seeded(4);
  const stones = Array.from({ length: 19 }, (_, i) => {
    const [radius, angle] = [0.165 * Math.sqrt(i), i * 2.4];
    return ball([0.27, 0.1, 0.27], [0, 0, 0], 12)
      .rotateZ(0.15 + random() * 0.35)
      .rotateY(random() * 7)
      .translate(radius * Math.cos(angle), 0.95 - radius * 0.24, radius * Math.sin(angle));
  });
  return assemble([
    paint(
      "#8a4f26",
      lathe(
        32,
        [0, 0, 0.7, 0],
        [1.06, 0.22, 1.2, 0.56, 1.13, 0.88, 1.0, 1.04],
        [1.0, 1.1],
        [0.92, 1.1],
        [1.02, 0.7],
      ),
    ),
    paint(0.3, lathe(16, [1.05, 0.7, 0, 0.75])),
    stones,
  ]);
}

function crate() {
  const battens = [0, 1, 2].flatMap((axis) =>
    both((a) =>
      both((b) => {
        const pick = (along: number, first: number, second: number): Triple =>
          axis === 0 ? [along, first, second] : axis === 1 ? [first, along, second] : [first, second, along];
        return timber(pick(axis ? 0.72 : 1, 0.14, 0.14), pick(0, a * 0.43, b * 0.43), 0.012);
      }),
    ),
  );
  return assemble([
    paint(0.6, timber([0.92, 0.92, 0.92])),
    battens,
    timber([1.1, 0.12, 0.97], undefined, 0.012).rotateZ(Math.PI / 4),
  ]);
}

export const containerDesigners = {
  bag,
  bowl: fixed("bowl", POLISHED, bowl),
  tray: openBox("#27343f"),
  box: openBox(),
  crate: fixed("crate", WOOD, crate),
};
