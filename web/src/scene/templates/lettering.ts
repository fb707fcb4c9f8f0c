import type { TemplateLayer } from "../../net";
import { at, type Pen } from "../looks/drawing";
import { drawDisc, drawIcon, iconOf } from "./icons";
import { drawPicture } from "./pictures";
import { type Atom, LEADING, set } from "./setting";
import "@fontsource-variable/cinzel/wght.css";
import "@fontsource-variable/literata/wght.css";
import "@fontsource-variable/literata/wght-italic.css";
import "@fontsource-variable/rubik/wght.css";
import "@fontsource-variable/rubik/wght-italic.css";

export const USUAL_POINTS = 9;
export const USUAL_INK = "#1d1a1c";
const MILLIMETRES_PER_POINT = 25.4 / 72;
/** Type is measured and drawn at this size and then scaled, since browsers round the widths of small type. */
const EM = 100;
/** In ems: an icon with its margins, its picture, and how far the baseline is below the middle of a line. */
const [ICON_ROOM, ICON, BASELINE] = [1.22, 1.1, 0.35];
const NUMBER = /^(\d{1,2}|X)$/;

const families = {
  sans: '"Rubik Variable", system-ui, sans-serif',
  serif: '"Literata Variable", Georgia, serif',
  display: '"Cinzel Variable", "Literata Variable", Georgia, serif',
};

/** Emphasis within an italic text is upright. */
function fontOf(
  { font = "sans", bold, italic = false }: TemplateLayer,
  style: Pick<Atom, "bold" | "italic">,
) {
  const weight = bold || style.bold ? (font === "sans" ? 600 : 750) : 430;
  return `${italic === style.italic ? "" : "italic "}${weight} ${EM}px ${families[font]}`;
}

/** Waits for the fonts that a layer's text needs. Without them it is set in the system's. */
export function loadFonts(layer: TemplateLayer, text: string): Promise<unknown> {
  const slants = text.includes("*") ? [false, true] : [false];
  const fonts = slants.map((italic) => fontOf(layer, { bold: false, italic }));
  if (/\{[\dX]/.test(text))
    fonts.push(fontOf({ ...layer, font: "sans", italic: false }, { bold: true, italic: false }));
  return Promise.allSettled(fonts.map((font) => document.fonts.load(font, text)));
}

/** Draws an icon 100 units across about the origin: the card's own, a built-in one, or a number. */
export function drawNamedIcon(pen: Pen, name: string, own: ImageBitmap | undefined): void {
  const icon = iconOf(name);
  if (own) drawPicture(pen, own, [-50, -50, 100, 100], true);
  else if (icon) drawIcon(pen, icon);
  else if (NUMBER.test(name)) {
    drawDisc(pen, "#57545e");
    Object.assign(pen, { font: `600 72px ${families.sans}`, fillStyle: "#fffdf5", textAlign: "center" });
    pen.fillText(name, 0, 72 * BASELINE, 76);
  }
}

/** Writes a text in a layer's box, and reports whether it had to be cut. */
export function writeIn(
  pen: Pen,
  layer: TemplateLayer,
  text: string,
  color: string,
  iconPicture: (name: string) => ImageBitmap | undefined,
): boolean {
  const { box, padding = 0, points = USUAL_POINTS, align = "left", anchor = "middle" } = layer;
  // A low box, such as a title's bar, has no height to spare for padding.
  const [across, down] = [Math.min(padding, box[2] * 0.4), box[3] > 6 * padding ? padding : 0];
  const [width, height] = [box[2] - 2 * across, box[3] - 2 * down];
  let font = "";
  const setFont = (atom: Atom) => {
    if (font !== fontOf(layer, atom)) pen.font = font = fontOf(layer, atom);
  };
  const measure = (atom: Atom) => {
    if (atom.icon) return ICON_ROOM;
    setFont(atom);
    return pen.measureText(atom.text).width / EM;
  };
  const isIcon = (name: string) => Boolean(iconPicture(name) ?? iconOf(name)) || NUMBER.test(name);
  const setting = set(
    text,
    { width, height, size: points * MILLIMETRES_PER_POINT, even: align === "center" },
    measure,
    isIcon,
  );
  const { size } = setting;
  const top = box[1] + down + (height - setting.height * size) * { top: 0, middle: 0.5, bottom: 1 }[anchor];
  const draw = () => {
    pen.fillStyle = color;
    for (const line of setting.lines) {
      const left = (width / size - line.width) * { left: 0, center: 0.5, right: 1 }[align];
      const middle = (line.top + LEADING / 2) * EM;
      for (const atom of line.atoms) {
        const x = (left + atom.x) * EM;
        if (atom.icon)
          at(
            pen,
            x + (ICON_ROOM / 2) * EM,
            middle,
            () => drawNamedIcon(pen, atom.text, iconPicture(atom.text)),
            0,
            ICON,
          );
        else {
          setFont(atom);
          pen.fillText(atom.text, x, middle + BASELINE * EM);
        }
      }
    }
  };
  at(pen, box[0] + across, top, draw, 0, size / EM);
  return setting.cut;
}
