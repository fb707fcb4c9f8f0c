// Stands in for art that a card does not have yet: a landscape in its tint, under an emblem.
import { at, circle, fill, type Pen, seeded, stroke } from "../looks/drawing";
import { type CardIcon, drawGlyph } from "./icons";
import type { Box } from "./pictures";
import { mix } from "./tints";

const [NIGHT, GLOW] = ["#0c0b18", "#ffeec2"];

/** A ridge across a picture that is 100 units high, with peaks or with rolling hills. */
function ridge(random: () => number, half: number, level: number, rise: number, peaked: boolean): string {
  let path = `M${-half - 30} 101V${level}`;
  for (let x = -half - 30; x < half; ) {
    const step = (peaked ? 16 : 34) + random() * 22;
    const [top, end] = [level - rise * (0.35 + random() * 0.65), level + random() * 3];
    path += `${peaked ? "L" : "Q"}${x + step * (0.35 + random() * 0.3)} ${top} ${x + step} ${end}`;
    x += step;
  }
  return `${path}V101Z`;
}

/** Cards with one seed get the same landscape. In a tall box it keeps to the top, above the card's text. */
export function drawScenery(
  pen: Pen,
  [x, y, width, height]: Box,
  tint: string,
  seed: number,
  emblem: CardIcon,
): void {
  const random = seeded(seed);
  const scale = Math.min(height, width * 0.95) / 100;
  const half = width / scale / 2;
  const draw = () => {
    const sky = pen.createLinearGradient(0, 0, 0, 85);
    sky.addColorStop(0, mix(tint, NIGHT, 0.35 + random() * 0.35));
    sky.addColorStop(0.55, mix(tint, GLOW, 0.12));
    sky.addColorStop(1, mix(tint, GLOW, 0.75));
    fill(pen, sky, `M${-half} 0H${half}V101H${-half}Z`);
    for (let i = 0; i < 26; i++)
      fill(pen, `${GLOW}99`, circle((2 * random() - 1) * half, random() ** 2 * 55, 0.25 + random() * 0.5));
    for (const radius of [52, 41, 31]) fill(pen, `${GLOW}1c`, circle(0, 44, radius));
    stroke(pen, `${GLOW}88`, 0.5, circle(0, 44, 31));
    const peaked = random() < 0.6;
    for (const [i, level] of [80, 89, 97].entries())
      fill(pen, mix(tint, NIGHT, 0.12 + 0.27 * i), ridge(random, half, level, 26 - 6 * i, peaked && i < 2));
    fill(pen, mix(tint, NIGHT, 0.66), `M${-half} 100H${half}V${height / scale + 1}H${-half}Z`);
    at(pen, 0, 45.5, () => drawGlyph(pen, emblem, `${NIGHT}55`), 0, 0.5);
    at(pen, 0, 44, () => drawGlyph(pen, emblem, "#fff7df"), 0, 0.5);
  };
  at(pen, x + width / 2, y, draw, 0, scale);
}
