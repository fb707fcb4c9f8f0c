import { TorusGeometry } from "three";
import { fixed } from "./design";
import { SATIN } from "./material";
import { assemble, paint } from "./model";
import { ball, both } from "./solids";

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

export const avatarDesigners = { avatar: fixed("avatar", SATIN, head) };
