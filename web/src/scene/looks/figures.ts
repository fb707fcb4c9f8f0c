import { type BufferGeometry, TorusGeometry } from "three";
import { fixed } from "./design";
import { SATIN } from "./material";
import { assemble, paint } from "./model";
import type { Triple } from "./piece";
import { ball, both, box, lathe, plate, rod } from "./solids";

// Figures face -Z, and their clothes take the tint.
const FOOTPRINT = [0.8, 0.6] as const;
const SKIN = "#e2ae86";
const STEEL = "#b9c0c9";
const LEATHER = "#54371f";
const GOLD = "#d9ad45";

function legs(color: string, stance = 0.11): BufferGeometry[] {
  return [
    ...paint(
      color,
      both((side) => rod([side * stance, 0.1, 0], [side * 0.075, 0.5, 0], 0.055, 0.075)),
    ),
    ...paint(
      LEATHER,
      both((side) => [
        ball([0.07, 0.055, 0.11], [side * stance, 0.055, -0.035], 8),
        rod([side * stance, 0, 0], [side * stance * 0.95, 0.2, 0], 0.065, 0.072),
      ]),
    ),
  ];
}

function tunic(): BufferGeometry[] {
  return [
    lathe(12, [0, 0.36, 0.2, 0.36], [0.145, 0.56], [0.185, 0.74, 0.15, 0.85, 0, 0.89]),
    ...paint(LEATHER, rod([0, 0.53, 0], [0, 0.585, 0], 0.16, 0.16, 12)),
    ...paint(GOLD, ball([0.04, 0.035, 0.02], [0, 0.558, -0.16], 6)),
  ].map((part) => part.scale(1, 1, 0.8));
}

function arm(
  sleeve: string | number,
  skin: string,
  elbow: Triple,
  hand: Triple,
  girth = 0.05,
): BufferGeometry[] {
  const shoulder: Triple = [Math.sign(elbow[0]) * 0.18, 0.79, 0];
  return [
    ...paint(
      sleeve,
      ball(girth * 1.6, shoulder, 8),
      rod(shoulder, elbow, girth * 1.1, girth),
      ball(girth, elbow, 6),
      rod(elbow, hand, girth),
    ),
    ...paint(skin, ball(girth * 1.15, hand, 8)),
  ];
}

function face(skin: string, y: number, z = 0, radius = 0.115): BufferGeometry[] {
  return [
    ...paint(skin, ball(radius, [0, y, z]), ball(0.022, [0, y - 0.015, z - radius], 6)),
    ...paint(
      "#17130f",
      both((side) => ball(0.015, [side * 0.045, y + 0.018, z - radius * 0.89], 6)),
    ),
  ];
}

const cloak = () =>
  paint(
    0.5,
    lathe(10, [0, 0.22, 0.22, 0.22], [0.19, 0.6, 0.15, 0.86])
      .scale(1, 1, 0.4)
      .rotateX(-0.16)
      .translate(0, 0, 0.22),
  );

function fighter() {
  const shield = [
    -0.14, 0.16, 0, 0.19, 0.14, 0.16, 0.13, -0.04, 0.08, -0.15, 0, -0.22, -0.08, -0.15, -0.13, -0.04,
  ];
  const emblem = [
    ...paint(STEEL, plate(shield, 0.035, 0.012)),
    plate(shield, 0.05).scale(0.88, 0.88, 1),
    ...paint(GOLD, plate([0, 0.12, -0.07, 0, 0, -0.13, 0.07, 0], 0.06)),
  ];
  return assemble(
    [
      legs(STEEL),
      tunic(),
      cloak(),
      arm(STEEL, LEATHER, [0.28, 0.64, 0], [0.3, 0.66, -0.17]),
      arm(STEEL, LEATHER, [-0.27, 0.64, 0], [-0.22, 0.6, -0.15]),
      paint(STEEL, lathe(12, [0.11, 0.86, 0.125, 0.88], [0.125, 1.02], [0.09, 1.1, 0, 1.135])),
      paint("#17130f", box([0.16, 0.026, 0.06], [0, 1, -0.098]), box([0.026, 0.1, 0.04], [0, 0.95, -0.11])),
      ball([0.03, 0.085, 0.14], [0, 1.16, 0.04], 8),
      paint(
        "#e6ebf0",
        plate([-0.034, 0, 0.034, 0, 0.03, 0.48, 0, 0.56, -0.03, 0.48], 0.02).translate(0.3, 0.74, -0.17),
      ),
      paint(GOLD, box([0.19, 0.03, 0.04], [0.3, 0.73, -0.17]), ball(0.028, [0.3, 0.585, -0.17], 6)),
      emblem.map((part) => part.rotateY(0.4).translate(-0.24, 0.6, -0.22)),
    ],
    FOOTPRINT,
  );
}

function wizard() {
  return assemble(
    [
      lathe(14, [0, 0, 0.28, 0], [0.21, 0.25, 0.155, 0.56, 0.175, 0.76, 0.13, 0.86, 0, 0.89]).scale(
        1,
        1,
        0.85,
      ),
      paint(
        GOLD,
        [
          rod([0, 0.02, 0], [0, 0.06, 0], 0.282, 0.272, 14),
          rod([0, 0.53, 0], [0, 0.565, 0], 0.165, 0.163, 14),
        ].map((part) => part.scale(1, 1, 0.85)),
      ),
      arm(1, SKIN, [0.27, 0.65, -0.02], [0.32, 0.72, -0.16], 0.055),
      arm(1, SKIN, [-0.27, 0.64, 0], [-0.27, 0.62, -0.17], 0.055),
      face(SKIN, 0.97),
      paint(
        "#f1eee6",
        rod([0, 0.93, -0.07], [0, 0.63, -0.18], 0.09, 0.01),
        ball([0.125, 0.13, 0.1], [0, 0.94, 0.05], 8),
      ),
      paint(
        0.7,
        lathe(14, [0, 1.04, 0.24, 1.03], [0.125, 1.08], [0.075, 1.25, 0.04, 1.37]),
        rod([0, 1.35, 0], [-0.06, 1.5, 0.05], 0.046, 0.004),
      ),
      paint(GOLD, rod([0, 1.08, 0], [0, 1.115, 0], 0.13, 0.12, 14)),
      paint(LEATHER, rod([0.3, 0, -0.16], [0.335, 1.24, -0.16], 0.016, 0.026)),
      paint("#7fe3ff", ball(0.06, [0.337, 1.29, -0.16], 8)),
    ],
    FOOTPRINT,
  );
}

function archer() {
  const bow = new TorusGeometry(0.55, 0.018, 5, 12, 1.7)
    .rotateZ(Math.PI - 0.85)
    .translate(0.55, 0, 0)
    .rotateY(-0.9);
  const string = rod([0.187, -0.41, 0], [0.187, 0.41, 0], 0.005, 0.005, 4).rotateY(-0.9);
  return assemble(
    [
      legs("#8a7550"),
      tunic(),
      cloak(),
      arm(1, SKIN, [0.27, 0.64, 0.02], [0.14, 0.66, -0.14], 0.045),
      arm(1, SKIN, [-0.27, 0.72, -0.1], [-0.33, 0.74, -0.25], 0.045),
      face(SKIN, 0.97, -0.025),
      paint(0.6, ball(0.142, [0, 0.99, 0.03]), rod([0, 1.05, 0.05], [0, 1.24, 0.16], 0.11, 0.005)),
      [...paint("#9a6a36", bow), ...paint("#f1eee6", string)].map((part) =>
        part.translate(-0.33, 0.74, -0.25),
      ),
      paint(LEATHER, rod([-0.04, 0.5, 0.21], [0.17, 0.95, 0.19], 0.05, 0.06)),
      paint(
        "#f1eee6",
        both((side) =>
          rod([0.17 + side * 0.02, 0.95, 0.19], [0.24 + side * 0.035, 1.1, 0.19], 0.008, 0.028, 4),
        ),
      ),
    ],
    FOOTPRINT,
  );
}

function orc() {
  const hide = "#6f9440";
  const blade = [0, 0.04, 0.1, 0.07, 0.15, 0.15, 0.2, 0.06, 0.2, -0.06, 0.15, -0.15, 0.1, -0.07, 0, -0.04];
  return assemble(
    [
      legs(hide, 0.15),
      tunic().map((part) => part.scale(1.3, 1, 1.4)),
      arm(hide, hide, [0.33, 0.62, 0], [0.33, 0.6, -0.19], 0.07),
      arm(hide, hide, [-0.33, 0.62, 0.02], [-0.32, 0.45, -0.08], 0.07),
      face(hide, 0.97, -0.08, 0.135),
      paint(
        hide,
        ball([0.125, 0.07, 0.11], [0, 0.89, -0.13], 8),
        both((side) => rod([side * 0.11, 0.98, -0.06], [side * 0.25, 1.06, -0.02], 0.04, 0.004, 5)),
      ),
      paint(
        "#f4ecd4",
        both((side) => [
          rod([side * 0.06, 0.9, -0.22], [side * 0.08, 0.98, -0.245], 0.02, 0.003, 5),
          rod([side * 0.24, 0.88, 0.02], [side * 0.33, 1.02, 0.04], 0.035, 0.003, 5),
        ]),
      ),
      paint(
        "#4b4d52",
        both((side) => ball([0.13, 0.085, 0.14], [side * 0.22, 0.85, 0.01], 8)),
        ball([0.03, 0.06, 0.11], [0, 1.1, -0.05], 8),
      ),
      paint(LEATHER, rod([0.33, 0.35, -0.19], [0.33, 1.22, -0.19], 0.02)),
      paint(STEEL, plate(blade, 0.03).rotateY(0.9).translate(0.33, 1.08, -0.19)),
    ],
    FOOTPRINT,
  );
}

export const figureDesigners = {
  fighter: fixed("fighter", SATIN, fighter),
  wizard: fixed("wizard", SATIN, wizard),
  archer: fixed("archer", SATIN, archer),
  orc: fixed("orc", SATIN, orc),
};
