import { CircleGeometry, CylinderGeometry } from "three";
import { type Designer, fixed } from "./design";
import {
  at,
  circle,
  DARK_INK,
  fill,
  inkOn,
  LIGHT_INK,
  type Pen,
  panel,
  picture,
  seeded,
  stroke,
} from "./drawing";
import { POLISHED, SATIN } from "./material";
import { assemble, paint, project } from "./model";
import { ball, lathe } from "./solids";
import { numeral, write } from "./text";

/** A taller stack is drawn with this many layers. */
const MOST_LAYERS = 100;
const SPOTS = 6;

/** A chip's decal is 200 by 250: its face above, and its edge as a strip below. */
function drawChip(pen: Pen, worth: string, spot: string): void {
  at(pen, 0, -25, () => {
    for (let i = 0; i < SPOTS; i++) {
      at(pen, 0, 0, () => fill(pen, spot, panel(34, 24, 2, 0, 89)), (i * 2 * Math.PI) / SPOTS);
      at(pen, 0, 0, () => fill(pen, spot, circle(0, 84, 4)), ((i + 0.5) * 2 * Math.PI) / SPOTS);
    }
    stroke(pen, "#0004", 3, circle(0, 0, 98));
    stroke(pen, spot, 2.5, circle(0, 0, 68));
    fill(pen, LIGHT_INK, circle(0, 0, 61));
    if (worth) write(pen, worth, DARK_INK, { width: 104, height: 90, size: 80 }, 800);
    else stroke(pen, "#0003", 6, circle(0, 0, 36));
  });
  for (let i = 0; i <= SPOTS; i++) fill(pen, spot, panel(11, 42, 0, -100 + (i * 200) / SPOTS, 104));
  for (const y of [85, 123]) fill(pen, "#0008", panel(200, 8, 0, 0, y));
}

function chipStack(layers: number) {
  const random = seeded(layers);
  const edges = Array.from({ length: layers }, (_, layer) => {
    const edge = new CylinderGeometry(1, 1, 1, 24, 1, true);
    const uv = edge.getAttribute("uv");
    for (let i = 0; i < uv.count; i++) uv.setY(i, 0.008 + uv.getY(i) * 0.152);
    const turn = layer === layers - 1 ? 0 : Math.floor(random() * 4);
    return edge.rotateY((turn * Math.PI) / 12).translate(0, layer + 0.5, 0);
  });
  const faces = [1, -1].map((way) => {
    const face = new CircleGeometry(1, 24)
      .rotateX((-way * Math.PI) / 2)
      .translate(0, way > 0 ? layers : 0, 0);
    return project(face, ({ x, z }) => [0.5 + (way * x) / 2, 0.6 - z * 0.4]);
  });
  return assemble([edges, faces]);
}

const chip: Designer = ({ count = 1, value, color }) => {
  const layers = Math.min(MOST_LAYERS, Math.max(1, count));
  const worth = value === undefined ? "" : numeral(value);
  const spot = inkOn(color) === DARK_INK ? "#27508f" : LIGHT_INK;
  return {
    shape: ["chip", layers],
    model: () => chipStack(layers),
    finish: {
      key: ["chip", worth, spot],
      roughness: 0.6,
      decal: () => picture(200, 250, 320, (pen) => drawChip(pen, worth, spot)),
    },
  };
};

const token: Designer = ({ text = "", color }) => {
  const ink = inkOn(color);
  const draw = (pen: Pen) => {
    stroke(pen, `${ink}99`, 4, circle(0, 0, 86));
    write(pen, text, ink, { width: 146, height: 100, size: 104 }, 800);
  };
  const disc = () => lathe(28, [0, 0, 0.96, 0], [1, 0.04], [1, 0.19], [0.96, 0.23], [0, 0.23]);
  return {
    shape: "token",
    model: () =>
      assemble([
        project(disc(), ({ x, z }, { y }) =>
          Math.abs(y) > 0.9 ? [0.5 + (y * x) / 2, 0.5 - z / 2] : undefined,
        ),
      ]),
    finish: { key: ["token", text, ink], roughness: 0.5, decal: () => picture(200, 200, 192, draw) },
  };
};

function checker() {
  const half = () => [
    lathe(28, [0.4, 0, 0.4, 0.06], [0.37, 0.09], [0.31, 0.09]),
    ...paint(0.7, lathe(28, [0.31, 0.09, 0.28, 0.066], [0.2, 0.066])),
    lathe(28, [0.2, 0.066, 0.17, 0.084], [0, 0.07]),
  ];
  return assemble([half(), half().map((part) => part.rotateX(Math.PI))]);
}

function pawn() {
  return assemble([
    lathe(20, [0, 0, 0.25, 0], [0.25, 0.06], [0.19, 0.17, 0.11, 0.4, 0.075, 0.6]),
    ball(0.155, [0, 0.695, 0], 20),
  ]);
}

export const discDesigners = {
  chip,
  token,
  checker: fixed("checker", POLISHED, checker),
  stone: fixed("stone", POLISHED, () => assemble([lathe(20, [0, -1, 0.7, -0.72, 1, 0, 0.7, 0.72, 0, 1])])),
  pawn: fixed("pawn", POLISHED, pawn),
  base: fixed("base", SATIN, () => assemble([lathe(28, [0, 0, 0.44, 0], [0.4, 0.1], [0, 0.1])])),
};
