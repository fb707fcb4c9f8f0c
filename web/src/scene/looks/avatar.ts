import { TorusGeometry } from "three";
import { fixed } from "./design";
import { SATIN } from "./material";
import { assemble, paint } from "./model";
import type { Prefab, Triple } from "./piece";
import { ball, both, rod } from "./solids";

/** A life-size right hand, palm down, with its fingers along -Z. */
export const handPrefab: Prefab = {
  name: "hand",
  label: "Hand",
  size: [1.7, 0.75, 2.6],
  look: "hand",
  color: "#e8e4da",
};
export const leftHandPrefab: Prefab = { ...handPrefab, look: "left-hand" };

/** A helmet in the seat's colour around a pale face, which looks along -Z. */
function head() {
  const smile = new TorusGeometry(0.36, 0.04, 6, 12, 2).rotateZ(-Math.PI / 2 - 1).rotateX(-0.32);
  return assemble([
    ball([1.25, 1.35, 1.25], [0, 0, 0], 28),
    paint(
      "#f7efe0",
      ball([1, 0.85, 1.03], [0, 0, 0], 28)
        .rotateX(Math.PI / 2)
        .translate(0, -0.06, -0.58),
    ),
    paint(0.45, new TorusGeometry(0.93, 0.115, 8, 32).scale(1, 1.02, 1).translate(0, -0.09, -0.88)),
    paint(
      "#23202a",
      both((side) => ball([0.13, 0.2, 0.08], [side * 0.37, 0.16, -1.32])),
      smile.translate(0, -0.12, -1.46),
    ),
    paint(
      "#ffffff",
      both((side) => ball(0.04, [side * 0.37 + 0.04, 0.24, -1.375], 6)),
    ),
    paint(
      "#f0a595",
      both((side) =>
        ball([0.16, 0.1, 0.06], [0, 0, 0], 8)
          .rotateY(-side * 0.6)
          .translate(side * 0.62, -0.2, -1.2),
      ),
    ),
    paint(
      0.45,
      both((side) => ball([0.2, 0.42, 0.42], [side * 1.2, -0.06, 0])),
    ),
  ]);
}

function hand(side: number) {
  const finger = (...joints: Triple[]) =>
    joints.flatMap((joint, i) => [ball(0.15, joint, 8), ...(i ? [rod(joints[i - 1], joint, 0.15)] : [])]);
  const fingers = [1.05, 1.17, 1.07, 0.85].flatMap((length, i) => {
    const x = side * (i - 1.5) * 0.3;
    return finger(
      [x * 0.9, 0.03, -0.25],
      [x * 1.08, 0.02, -0.3 - length * 0.55],
      [x * 1.15, -0.22, -0.3 - length],
    );
  });
  return assemble([
    ball([0.64, 0.26, 0.75], [0, 0, 0.15], 14),
    fingers,
    finger([-side * 0.35, -0.05, 0.4], [-side * 0.78, -0.16, 0.05], [-side * 0.88, -0.3, -0.35]),
    paint(0.45, rod([0, 0, 0.72], [0, 0, 1], 0.42, 0.46, 14).scale(1, 0.68, 1)),
  ]);
}

export const avatarDesigners = {
  avatar: fixed("avatar", SATIN, head),
  hand: fixed("hand", SATIN, () => hand(1)),
  "left-hand": fixed("left-hand", SATIN, () => hand(-1)),
};
