// An illustrated card, whose face is such as "emblem:ship:3": a picture and a price.
import { at, circle, fill, LIGHT_INK, type Pen, panel, stroke } from "../drawing";
import { letter, write } from "../text";
import { HEIGHT, WIDTH } from "./faces";
import { BLACK, PAPER } from "./suits";

const [GOLD, NIGHT] = ["#f0c75e", "#1c2a38"];

/** Each emblem's colour, its solid parts, its lines, and its parts in gold, within 100 units of its centre. */
const emblems: Record<string, [color: string, solid: string, lines: string, gilt: string]> = {
  coin: [
    "#a8622d",
    "M-78 0a78 78 0 10156 0 78 78 0 10-156 0",
    "",
    "M-64 0a64 64 0 10128 0 64 64 0 10-128 0M0-44L11-11 44 0 11 11 0 44-11 11-44 0-11-11Z",
  ],
  ship: [
    "#256d96",
    "M-92 44H96Q76 88 48 88H-58Q-82 78-92 44",
    "M0 44V-96",
    "M10-84Q84-30 74 32H10Q30-26 10-84M-10-62Q-24-10-10 32H-76Q-60-24-10-62",
  ],
  scales: [
    "#7a5a9e",
    "M-40 88Q0 56 40 88Z",
    "M0-84V76M-66-56H66M-66-56L-96 20M-66-56L-36 20M66-56L96 20M66-56L36 20",
    "M-102 20H-30Q-66 66-102 20M102 20H30Q66 66 102 20",
  ],
  lantern: [
    "#b5483a",
    "M-34 92L-22-34H22L34 92ZM-28-66L0-96 28-66Z",
    "M-32-34H32M-17-66V-34M17-66V-34",
    "M-13-62H13V-38H-13ZM26-56L130-84V-20ZM-26-56L-130-84V-20ZM-26 6H26L28 30H-28Z",
  ],
  anchor: [
    "#3b7f6c",
    "M-92 14L-56 30-84 52ZM92 14L56 30 84 52Z",
    "M0-54V86M-40-28H40M-76 34Q-50 86 0 86 50 86 76 34M-18-74a18 18 0 1036 0 18 18 0 10-36 0",
    "",
  ],
  compass: [
    "#3f4f9c",
    "M0-100L18-18 100 0 18 18 0 100-18 18-100 0-18-18Z",
    "M-62 0a62 62 0 10124 0 62 62 0 10-124 0",
    "M0 0V-100L18-18ZM0 0H100L18 18ZM0 0V100L-18 18ZM0 0H-100L-18-18Z",
  ],
  house: [
    "#8a6b3c",
    "M-78 88V-14H-96L0-90 96-14H78V88Z",
    "",
    "M-24 88V26H24V88ZM-60 6H-38V32H-60ZM60 6H38V32H60ZM-12-46H12V-20H-12Z",
  ],
  crown: ["#962f55", "M-76 56H76V80H-76Z", "", "M-76 48L-94-52-42-6 0-82 42-6 94-52 76 48Z"],
};

/** Draws the card about its centre, and reports whether the face has an emblem. */
export function drawEmblem(pen: Pen, face: string, title: string, text: string): boolean {
  const [, name = "", price = ""] = /^emblem:([a-z]+):(\d{1,2})$/.exec(face) ?? [];
  if (!Object.hasOwn(emblems, name)) return false;
  const [color, solid, lines, gilt] = emblems[name];
  fill(pen, NIGHT, panel(WIDTH, HEIGHT));
  fill(pen, color, panel(464, 664, 18));
  const sky = pen.createLinearGradient(0, -220, 0, 90);
  sky.addColorStop(0, "#8fb9cf");
  sky.addColorStop(1, "#fbe9c0");
  const window = panel(428, 300, 12, 0, -70);
  pen.save();
  pen.clip(window);
  fill(pen, sky, window);
  fill(pen, "#fff8e088", circle(0, -64, 128));
  for (const [y, shade] of [
    [26, "77"],
    [50, "ff"],
  ] as const)
    fill(pen, color + shade, `M${-280 + y} ${y}q22-16 44 0${"t44 0".repeat(12)}V90H-260Z`);
  at(
    pen,
    0,
    -72,
    () => {
      stroke(pen, NIGHT, 9, lines);
      fill(pen, NIGHT, solid);
      pen.fillStyle = GOLD;
      pen.fill(new Path2D(gilt), "evenodd");
      stroke(pen, NIGHT, 3, gilt);
    },
    0,
    1.2,
  );
  pen.restore();
  stroke(pen, GOLD, 4, window);
  fill(pen, PAPER, panel(428, 218, 12, 0, 205));
  write(pen, text, BLACK, { y: 205, width: 396, height: 196, size: 62 }, 600);
  const priced = price !== "0";
  write(pen, title, LIGHT_INK, {
    x: priced ? 54 : 0,
    y: -276,
    width: priced ? 320 : 410,
    height: 92,
    size: 66,
  });
  if (priced) {
    fill(pen, NIGHT, circle(-176, -274, 66));
    fill(pen, GOLD, circle(-176, -274, 57));
    letter(pen, price, -176, -270, 88, NIGHT);
  }
  return true;
}
