// The icons that any card's text can name, such as {fire}.
import { at, circle, fill, type Pen, stroke } from "../looks/drawing";

export interface CardIcon {
  color: string;
  /** A path within 50 units of its centre, filled by the even-odd rule. */
  glyph: string;
}

const ring = (radius: number, x = 0, y = 0) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0Z`;

function burst(points: number, outer: number, inner: number): string {
  const corners = Array.from({ length: 2 * points }, (_, i) => {
    const [angle, radius] = [(i * Math.PI) / points, i % 2 ? inner : outer];
    return `${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${corners.join("L")}Z`;
}

/** Each icon's names, of which the editor offers the first, then its colour and its glyph. */
const drawings: [string, string, string][] = [
  [
    "sword attack atk damage power strength",
    "#a8442f",
    "M24-38L42-42 38-24-2 16 9 27 2 34-13 19-30 36-30 42-42 42-42 30-36 30-19 13-34-2-27-9-16 2Z",
  ],
  [
    "shield defense defence def armor armour block",
    "#4a6784",
    "M0-42Q18-30 36-30Q38 22 0 44Q-38 22-36-30Q-18-30 0-42ZM0-30V32Q26 15 27-22Q13-23 0-30Z",
  ],
  [
    "heart health hp life toughness",
    "#c03752",
    "M0 40C-22 24-41 6-41-13C-41-38-9-42 0-20C9-42 41-38 41-13C41 6 22 24 0 40Z",
  ],
  ["coin gold money", "#ad7d14", `${ring(41)}${ring(33)}${ring(28)}M0-18L13 0 0 18-13 0Z`],
  ["star vp points victory", "#b4821a", burst(5, 47, 21)],
  [
    "fire flame",
    "#c2461f",
    "M2-46C8-22 34-12 34 13A34 31 0 0 1-34 13C-34-2-26-12-18-20C-17-10-13-6-9-5C-12-22-8-36 2-46ZM0 4C-6 13-13 18-13 25A13 11 0 0 0 13 25C13 17 5 14 0 4Z",
  ],
  [
    "water drop",
    "#2672b3",
    "M0-45C12-23 31-7 31 12A31 31 0 0 1-31 12C-31-7-12-23 0-45ZM-22 11Q-22 33 0 35Q-14 26-15 11Z",
  ],
  [
    "leaf nature forest plant wood",
    "#3d8040",
    "M38-38C42 10 20 40-20 30L-32 42-38 36-27 24C-42-14-8-40 38-38ZM-19 19L-15 23 22-22Z",
  ],
  ["mountain earth stone", "#80603f", "M-45 30L-10-38 10-2 21-18 45 30ZM-10-24L-21-3-13-7-8 1-1-7Z"],
  ["bolt energy lightning storm speed", "#b57912", "M14-47L-30 8H-4L-14 47 30-10H4Z"],
  ["sun light day", "#bd7a1b", `${burst(12, 47, 31)}${ring(25)}${ring(20)}`],
  ["moon night shadow dark", "#4d4691", "M6-40A41 41 0 1 0 40 12A33 33 0 0 1 6-40Z"],
  [
    "skull death poison",
    "#403a4a",
    `M-20 40V26C-32 20-37 10-37-4C-37-52 37-52 37-4C37 10 32 20 20 26V40H9V31H5V40H-5V31H-9V40Z${ring(10, -15, -2)}${ring(10, 15, -2)}M0 11L6 22H-6Z`,
  ],
  [
    "gem mana crystal magic",
    "#7a4cb0",
    "M-24-32H24L42-10H-42ZM-42-5H-19L-4 38ZM-14-5H14L0 38ZM19-5H42L4 38Z",
  ],
  ["crown king royal", "#963058", "M-34 20L-42-24-19-4 0-38 19-4 42-24 34 20ZM-34 25H34V35H-34Z"],
  [
    "card draw",
    "#3f6f8f",
    "M-22-39H22Q28-39 28-33V33Q28 39 22 39H-22Q-28 39-28 33V-33Q-28-39-22-39ZM0-19L-14 0 0 19 14 0Z",
  ],
  [
    "die dice roll",
    "#55606e",
    `M-24-34H24Q34-34 34-24V24Q34 34 24 34H-24Q-34 34-34 24V-24Q-34-34-24-34Z${ring(7)}${ring(7, -17, -17)}${ring(7, 17, 17)}`,
  ],
  ["clock time turn", "#2b7778", `${ring(42)}${ring(34)}M-4-25H4V-2L20 9 15 16-4 3Z`],
  ["person worker player", "#8a5a33", `${ring(17, 0, -24)}M-33 36Q-33-2 0-2Q33-2 33 36Z`],
  ["eye look", "#2f7568", `M-46 0Q0-54 46 0Q0 54-46 0Z${ring(19)}${ring(10)}`],
  ["arrow move action", "#47617a", "M-38-11H4V-33L42 0 4 33V11H-38Z"],
  ["tap exhaust", "#5c5c66", "M-38 32V2Q-38-24-10-24H8V-40L42-14 8 12V-4H-8Q-18-4-18 6V32Z"],
];

const icons = new Map(
  drawings.flatMap(([names, color, glyph]) =>
    names.split(" ").map((name): [string, CardIcon] => [name, { color, glyph }]),
  ),
);

export const ICON_NAMES = drawings.map(([names]) => names.split(" ")[0]);

/** The icon of a name, which may be in braces. */
export const iconOf = (name: string) => icons.get(name.replace(/^\{|\}$/g, "").toLowerCase());

export function drawGlyph(pen: Pen, { glyph }: CardIcon, color: string | CanvasGradient): void {
  pen.fillStyle = color;
  pen.fill(new Path2D(glyph), "evenodd");
}

/** Draws a disc 100 units across about the origin. Its pale rim lets it show on a dark ground. */
export function drawDisc(pen: Pen, color: string): void {
  fill(pen, color, circle(0, 0, 50));
  stroke(pen, "#ffffff55", 4, circle(0, 0, 48));
}

export function drawIcon(pen: Pen, icon: CardIcon): void {
  drawDisc(pen, icon.color);
  at(pen, 0, 0, () => drawGlyph(pen, icon, "#fffdf5"), 0, 0.76);
}
