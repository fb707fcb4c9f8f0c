import { Shape } from "three";
import type { Designer } from "./design";
import { circle, fill, inkOn, type Pen, panel, picture, stroke } from "./drawing";
import { assemble, project } from "./model";
import { plate, roundedOutline } from "./solids";

/** Which of a half's nine places have a pip, from 0 to 9 pips. */
const layouts = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

/** Draws a face such as "3-5" about the centre of a tile of 100 by 200. Any other is a secret, and shows the back. */
export function drawDomino(pen: Pen, face: string | undefined, ink: string): void {
  stroke(pen, `${ink}50`, 4, panel(98, 198, 9));
  const halves = /^(\d)-(\d)$/.exec(face ?? "")?.slice(1);
  if (!halves) {
    fill(pen, `${ink}30`, "M0-34L20 0 0 34-20 0Z");
    return;
  }
  fill(pen, `${ink}b0`, panel(76, 3));
  fill(pen, "#b98f3a", circle(0, 0, 4.5));
  for (const [half, pips] of halves.entries()) {
    for (const place of [...layouts[Number(pips)]].map(Number))
      fill(pen, ink, circle(((place % 3) - 1) * 26, (Math.floor(place / 3) - 1) * 26 + half * 100 - 50, 9.5));
  }
}

export const dominoDesigner: Designer = ({ face, color }) => {
  const ink = inkOn(color);
  // The face is the left half of the picture, and the back the right.
  const draw = (pen: Pen) => {
    pen.translate(-50, 0);
    drawDomino(pen, face, ink);
    pen.translate(100, 0);
    drawDomino(pen, undefined, ink);
  };
  const model = () => {
    const body = plate(new Shape(roundedOutline(100, 200, 9, 3)), 26).rotateX(-Math.PI / 2);
    return assemble([
      project(body, ({ x, z }, { y }) =>
        Math.abs(y) > 0.9 ? [(y > 0 ? 0.25 : 0.75) + x / 200, 0.5 - z / 200] : undefined,
      ),
    ]);
  };
  return {
    shape: "domino",
    model,
    finish: { key: ["domino", face, ink], roughness: 0.35, decal: () => picture(200, 200, 256, draw) },
  };
};
