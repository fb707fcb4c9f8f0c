// The landscape of a tile whose face is such as "land:FFWWGM": a kind of ground for each edge, clockwise.
import { at, circle, fill, type Pen, seeded, stroke } from "../drawing";

interface Ground {
  color: string;
  /** Draws one of the things that stand on it, about 20 units wide. */
  thing(pen: Pen, random: () => number): void;
}

const grounds: Record<string, Ground> = {
  F: {
    color: "#4c8a4b",
    thing(pen, random) {
      const size = 9 + 3 * random();
      fill(pen, "#1c3d2466", circle(2.5, 3, size));
      fill(pen, random() < 0.5 ? "#2b6638" : "#357540", circle(0, 0, size));
      fill(pen, "#7fbd6388", circle(-size / 4, -size / 4, size * 0.55));
    },
  },
  W: {
    color: "#4a9bc7",
    thing: (pen, random) => random() < 0.6 && stroke(pen, "#d5efffaa", 1.8, "M-9 0q3-4 6 0t6 0 6 0"),
  },
  M: {
    color: "#aa9f94",
    thing(pen) {
      fill(pen, "#8a7d73", "M-13 9L0-12 13 9Z");
      fill(pen, "#665b56", "M3 9L0-12 13 9Z");
      fill(pen, "#f7f3ea", "M-4.5-4.6L0-12 4.5-4.6 1-6-1-3.5Z");
    },
  },
  G: {
    color: "#e6c35c",
    thing: (pen) => stroke(pen, "#b08528", 1.7, "M0 7V-7M0 5l-5-6M0 5l5-6M0 0l-3.5-5M0 0l3.5-5"),
  },
};

/** Where things stand in an edge's wedge: how far out, and how far to the side as a share of its width. */
const places = [
  [30, 0],
  [56, -0.45],
  [58, 0.45],
  [83, -0.62],
  [80, 0],
  [83, 0.62],
];

/** Draws a face about the centre of a tile that is 200 from edge to edge, and reports whether it is a landscape. */
export function drawLand(pen: Pen, face: string, sides: number): boolean {
  const edges = [...(/^land:([FWMG]+)$/.exec(face)?.[1] ?? "")];
  if (edges.length !== sides) return false;
  const half = Math.PI / sides;
  const polar = (radius: number, angle: number): [number, number] => [
    radius * Math.cos(angle),
    radius * Math.sin(angle),
  ];
  const reach = 100 / Math.cos(half);
  const bends = (angle: number) => [polar(0.4 * reach, angle + 0.35), polar(0.65 * reach, angle - 0.22)];
  const border = (angle: number) => `M0 0C${bends(angle).join(" ")} ${polar(reach, angle)}`;
  for (const [n, edge] of edges.entries()) {
    const [from, to] = [(2 * n - 1) * half, (2 * n + 1) * half];
    const wedge = `${border(from)}L${polar(reach, to)}C${bends(to).reverse().join(" ")} 0 0Z`;
    fill(pen, grounds[edge].color, wedge);
    stroke(pen, grounds[edge].color, 1.5, wedge);
  }
  for (const [n, edge] of edges.entries()) {
    const before = edges[(n + sides - 1) % sides];
    const shore = edge === "W" || before === "W";
    if (edge !== before)
      stroke(pen, shore ? "#f0e2b6" : "#3a2f1e44", shore ? 5 : 2.5, border((2 * n - 1) * half));
  }
  const random = seeded([...face].reduce((sum, letter, n) => sum + letter.charCodeAt(0) * (n + 1), 0));
  for (const [n, edge] of edges.entries()) {
    for (const [out, side] of places) {
      const angle = 2 * n * half + Math.atan(side * Math.tan(half));
      const [x, y] = polar(out / Math.cos(angle - 2 * n * half) + 4 * random() - 2, angle);
      at(pen, x, y, () => grounds[edge].thing(pen, random));
    }
  }
  return true;
}
