import { Shape } from "three";
import { builtIn } from "../../language/host";
import type { Designer } from "./design";
import { circle, fill, inkOn, type Pen, panel, picture, stroke } from "./drawing";
import { assemble, bare, paint, project } from "./model";
import { slab } from "./slab";
import { box, plate, roundedOutline } from "./solids";
import { numeral, write } from "./text";

const counter: Designer = (piece) => {
  const { value = 0 } = piece;
  const label = builtIn(piece.label);
  const ink = inkOn(piece.color);
  return slab(piece, ["counter", label, value, ink], 0.5, (pen, width, depth) => {
    const height = depth * (label ? 0.58 : 0.8);
    const y = depth * 0.4 - height / 2;
    fill(pen, "#11151b", panel(width * 0.56, height, depth * 0.07, 0, y));
    write(pen, numeral(value), "#ffd98a", { y, width: width * 0.5, height, size: height * 0.85 });
    const [long, thin, out] = [width * 0.13, width * 0.03, width * 0.375];
    for (const x of [-out, out]) fill(pen, ink, panel(long, thin, 0, x, y));
    fill(pen, ink, panel(thin, long, 0, out, y));
    write(pen, label, ink, {
      y: -depth * 0.32,
      width: width * 0.85,
      height: depth * 0.25,
      size: depth * 0.2,
    });
  });
};

/** The case of a clock. Its display is drawn over it on the table, so this one shows only in a menu. */
const clock: Designer = (piece) =>
  slab(piece, "clock", 0.45, (pen, width, depth) => {
    const sides = width > 2 * depth ? [-1, 1] : [0];
    const each = (width * 0.84) / sides.length;
    for (const side of sides) {
      const x = side * width * 0.235;
      fill(pen, side < 0 ? "#f1e9d4" : "#11151b", panel(each, depth * 0.7, depth * 0.06, x, 0));
      write(pen, "5:00", side < 0 ? "#1d1a16" : "#ffd98a", {
        x,
        width: each * 0.85,
        height: depth * 0.6,
        size: depth * 0.45,
      });
    }
  });

const note: Designer = (piece) => {
  const { label = "", text = "" } = piece;
  const ink = inkOn(piece.color);
  return slab(piece, ["note", label, text, ink], 0.9, (pen, width, depth) => {
    const heading = label && text ? depth * 0.27 : 0;
    if (heading) {
      const y = (heading - depth) / 2;
      fill(pen, "#a0601426", panel(width, heading, 0, 0, y));
      write(pen, label, ink, { y, width: width * 0.9, height: heading, size: heading * 0.66 });
    }
    const body = { y: heading / 2, width: width * 0.9, height: depth * 0.92 - heading, size: depth * 0.17 };
    write(pen, text || label, ink, body, 500);
  });
};

const standee: Designer = (piece) => {
  const name = piece.text ?? piece.label ?? "";
  const ink = inkOn(piece.color);
  const draw = (pen: Pen) => {
    stroke(pen, ink, 5, panel(164, 244, 14));
    fill(pen, `${ink}dd`, circle(0, -62, 30));
    fill(pen, `${ink}dd`, "M-56 32C-56-42 56-42 56 32Z");
    write(pen, name, ink, { y: 76, width: 146, height: 74, size: 50 });
  };
  const model = () => {
    const sign = project(plate(new Shape(roundedOutline(0.9, 1.3, 0.1)), 0.06), ({ x, y }, { z }) =>
      Math.abs(z) > 0.9 ? [0.5 + (z * x) / 0.9, 0.5 + y / 1.3] : undefined,
    );
    const stand = bare(box([0.9, 0.08, 0.6], [0, 0.04, 0]), box([0.4, 0.12, 0.16], [0, 0.11, 0]));
    return assemble([sign.translate(0, 0.75, 0), paint(0.3, stand)]);
  };
  return {
    shape: "standee",
    model,
    finish: { key: ["standee", name, ink], roughness: 0.7, decal: () => picture(180, 260, 320, draw) },
  };
};

export const signDesigners = { clock, counter, note, standee };
