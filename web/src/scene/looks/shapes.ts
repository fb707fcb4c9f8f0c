import { type Designer, fixed, roughly } from "./design";
import { POLISHED, SATIN } from "./material";
import { assemble, paint } from "./model";
import { slab } from "./slab";
import { around, ball, box, lathe, plate, rod } from "./solids";
import { grain, timber, WOOD } from "./wood";

export const blockDesigner: Designer = (piece) => {
  if (piece.grid?.drawn) return slab(piece, "plain", SATIN.roughness, () => {});
  const size = roughly(piece.size);
  return { shape: ["block", size], finish: SATIN, model: () => assemble([box(size, undefined, 0.05)]) };
};

const wood: Designer = (piece) => {
  if (piece.grid?.drawn)
    return slab(piece, "wood", WOOD.roughness, (pen, width, depth) => grain(pen, width, depth, 2));
  const size = roughly(piece.size);
  return { shape: ["wood", size], finish: WOOD, model: () => assemble([timber(size)]) };
};

const cylinder = () => assemble([lathe(32, [0, 0, 0.47, 0], [0.5, 0.03], [0.5, 0.97], [0.47, 1], [0, 1])]);

function dial() {
  return assemble([
    paint(0.45, lathe(32, [0, 0, 0.6, 0], [0.6, 0.05], [0.56, 0.08], [0, 0.08])),
    lathe(32, [0.4, 0.08, 0.38, 0.21], [0.35, 0.235], [0, 0.235]),
    around(16, () => rod([0.39, 0.08, 0], [0.37, 0.21, 0], 0.03, 0.03, 5)),
    paint(
      "#fff6e0",
      around(12, () => rod([0.47, 0.08, 0], [0.55, 0.08, 0], 0.012, 0.012, 4)),
    ),
    paint(
      "#2a2018",
      plate([-0.09, -0.2, 0, -0.12, 0.09, -0.2, 0, 0.32], 0.02)
        .rotateX(-Math.PI / 2)
        .translate(0, 0.24, 0),
    ),
  ]);
}

function wheel() {
  return assemble([
    paint(
      "#26262a",
      lathe(24, [0.26, 0.03, 0.3, 0], [0.37, 0.01, 0.4, 0.06, 0.4, 0.14, 0.37, 0.19, 0.3, 0.2], [0.26, 0.17]),
    ),
    rod([0, 0.03, 0], [0, 0.17, 0], 0.27, 0.27, 24),
    paint("#d8d4c8", rod([0, 0, 0], [0, 0.2, 0], 0.08, 0.08, 12)),
  ]);
}

function chair() {
  return assemble([
    paint(0.35, box([0.9, 0.14, 0.9], [0, 0.07, 0])),
    box([1, 0.22, 1], [0, 0.23, 0], 0.1),
    [-0.33, 0, 0.33].map((x) => box([0.34, 0.8, 0.22], [x, 0.7, 0.39], 0.1)),
  ]);
}

export const shapeDesigners = {
  block: blockDesigner,
  tile: blockDesigner,
  wood,
  ball: fixed("ball", POLISHED, () => assemble([ball(0.5, [0, 0, 0], 28)])),
  cylinder: fixed("cylinder", SATIN, cylinder),
  dial: fixed("dial", POLISHED, dial),
  wheel: fixed("wheel", SATIN, wheel),
  chair: fixed("chair", SATIN, chair),
};
