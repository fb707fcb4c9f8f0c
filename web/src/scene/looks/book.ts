import type { Designer } from "./design";
import { DARK_INK, fill, inkOn, type Pen, panel, picture, stroke } from "./drawing";
import { assemble, bare, fromAbove, paint, project } from "./model";
import { box } from "./solids";
import { write } from "./text";

const GILT = "#ecc878";
const LEAVES = "#f3ead2";

/** A cloth binding with its spine at -X, and its title on the front. */
export const bookDesigner: Designer = ({ label = "", color }) => {
  const ink = inkOn(color) === DARK_INK ? DARK_INK : GILT;
  const draw = (pen: Pen) => {
    fill(pen, "#00000038", panel(24, 300, 0, -98, 0));
    fill(pen, "#00000055", panel(2.5, 300, 0, -86, 0));
    for (const y of [-118, -110, 110, 118]) fill(pen, ink, panel(23, 2, 0, -99, y));
    stroke(pen, ink, 2.5, panel(164, 268, 3, 12, 0));
    stroke(pen, ink, 1, panel(152, 256, 1, 12, 0));
    write(pen, label, ink, { x: 12, y: -32, width: 134, height: 150, size: 38 });
    stroke(pen, ink, 2.2, "M12 74Q0 65-16 68V98Q0 95 12 104Q24 95 40 98V68Q24 65 12 74V104");
  };
  const model = () =>
    assemble([
      project(box([2.2, 0.05, 3], [0, 0.125, 0]), fromAbove([2.2, 0.3, 3])),
      bare(box([2.2, 0.05, 3], [0, -0.125, 0])),
      paint(0.6, bare(box([0.08, 0.26, 3], [-1.06, 0, 0]))),
      paint(LEAVES, bare(box([2.1, 0.21, 2.88], [-0.01, 0, 0], 0.01))),
    ]);
  return {
    shape: "book",
    model,
    finish: { key: ["book", label, ink], roughness: 0.75, decal: () => picture(220, 300, 600, draw) },
  };
};
