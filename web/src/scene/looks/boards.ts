import { colliderBoxes } from "./containers";
import type { Designer } from "./design";
import { at, bothWays, circle, fill, inkOn, type Pen, panel, picture, seeded, stroke } from "./drawing";
import { assemble, fromAbove, project } from "./model";
import { slab } from "./slab";
import { box } from "./solids";
import { letter, write } from "./text";
import { grain } from "./wood";

const MAPLE = "#d9bd8f";
const INLAY = "#e0c389";

/** A piece of veneer about the origin, with a grain of its own. */
function veneer(pen: Pen, color: string, outline: Path2D, width: number, height: number, seed: number): void {
  fill(pen, color, outline);
  pen.clip(outline);
  grain(pen, width, height, seed, 0.9);
}

/** Drawn 920 wide, with squares of 100. a1 is at -X and +Z. */
function drawChessboard(pen: Pen, width: number, depth: number): void {
  pen.scale(width / 920, depth / 920);
  grain(pen, 920, 920, 3, 1.2);
  for (let square = 0; square < 64; square++) {
    const [file, rank] = [square % 8, square >> 3];
    const light = (file + rank) % 2 === 1;
    const draw = () => veneer(pen, light ? MAPLE : "#8c6042", panel(100, 100), 100, 100, square);
    at(pen, file * 100 - 350, 350 - rank * 100, draw, light ? Math.PI / 2 : 0);
  }
  stroke(pen, "#24140b", 4, panel(803, 803));
  stroke(pen, INLAY, 2.5, panel(812, 812));
  for (let i = 0; i < 8; i++) {
    const along = i * 100 - 350;
    for (const way of [1, -1]) {
      const turn = way > 0 ? 0 : Math.PI;
      at(pen, along, way * 431, () => letter(pen, "abcdefgh"[i], 0, -2, 27, INLAY), turn);
      at(pen, -way * 432, -along, () => letter(pen, String(i + 1), 0, 0, 27, INLAY), turn);
    }
  }
  pen.scale(920 / width, 920 / depth);
}

/** The lines of a go board run through its grid's points. */
const goBoard: Designer = (piece) => {
  const { columns, rows, cell } = piece.grid ?? { columns: 19, rows: 19, cell: piece.size[0] / 20.33 };
  return slab(piece, ["go", columns, rows, cell], 0.6, (pen, width, depth) => {
    at(pen, 0, 0, () => grain(pen, depth, width, 5, 0.7), Math.PI / 2);
    const ink = "#2b1c0e";
    const step = cell * 100;
    const [right, bottom] = [((columns - 1) * step) / 2, ((rows - 1) * step) / 2];
    for (let i = 0; i < Math.min(columns, 25); i++) {
      stroke(pen, ink, 1.9, `M${i * step - right} ${-bottom}V${bottom}`);
      for (const way of [1, -1]) {
        const name = "ABCDEFGHJKLMNOPQRSTUVWXYZ"[i];
        at(
          pen,
          i * step - right,
          way * (bottom + step * 0.75),
          () => letter(pen, name, 0, 0, step * 0.33, `${ink}aa`),
          way > 0 ? 0 : Math.PI,
        );
      }
    }
    for (let i = 0; i < Math.min(rows, 25); i++) {
      stroke(pen, ink, 1.9, `M${-right} ${bottom - i * step}H${right}`);
      for (const way of [1, -1]) {
        at(
          pen,
          -way * (right + step * 0.78),
          bottom - i * step,
          () => letter(pen, String(i + 1), 0, 0, step * 0.33, `${ink}aa`),
          way > 0 ? 0 : Math.PI,
        );
      }
    }
    stroke(pen, ink, 3.2, panel(2 * right, 2 * bottom));
    const inset = step * (columns < 13 ? 2 : 3);
    for (const x of [-1, 0, 1])
      for (const y of [-1, 0, 1])
        fill(pen, ink, circle(x * (right - inset), y * (bottom - inset), step * 0.1));
  });
};

/** Drawn 1280 by 1120: a frame of 50, a bar of 100 and points of 90. */
function drawBackgammon(pen: Pen): void {
  const pointX = (i: number) => (i - 5.5) * 90 + (i > 5 ? 50 : -50);
  at(pen, 0, 0, () => grain(pen, 1120, 1280, 6, 1.3), Math.PI / 2);
  bothWays(pen, () => {
    at(pen, 320, 0, () => veneer(pen, "#c9a268", panel(1020, 540), 1020, 540, 7), Math.PI / 2);
  });
  bothWays(pen, () => {
    for (let i = 0; i < 12; i++) {
      const x = pointX(i);
      const point = `M${x - 43} 510L${x} 85L${x + 43} 510Z`;
      fill(pen, i % 2 ? "#1f4a3c" : "#6e4226", point);
      stroke(pen, "#f6e6bf", 1.6, point);
    }
    for (const y of [-330, 330]) fill(pen, "#c9a043", panel(22, 70, 4, 0, y));
  });
  // Both players count from the +X end, where they bear off.
  for (let i = 0; i < 12; i++) {
    at(pen, pointX(i), 535, () => letter(pen, String(12 - i), 0, 0, 25, INLAY));
    at(pen, pointX(i), -535, () => letter(pen, String(12 - i), 0, 0, 25, INLAY), Math.PI);
  }
  stroke(pen, "#1c0f08", 2.5, "M0-560V560");
}

const backgammonBoard: Designer = ({ size }, prefab) => ({
  shape: ["backgammon", size],
  model: () =>
    assemble(
      colliderBoxes(prefab, size).map((part) => project(box(part.size, part.centre), fromAbove(size))),
    ),
  finish: { key: "backgammon", roughness: 0.55, decal: () => picture(1280, 1120, 1792, drawBackgammon) },
});

/** Meadow in the piece's colour, with a road and a pond. Drawn 1840 by 1240. */
function drawMap(pen: Pen, width: number, depth: number): void {
  pen.save();
  pen.scale(width / 1840, depth / 1240);
  const random = seeded(8);
  const scatter = (count: number, draw: () => void) => {
    for (let i = 0; i < count; i++)
      at(pen, (random() - 0.5) * 1840, (random() - 0.5) * 1240, draw, 0, 0.5 + random());
  };
  scatter(90, () => {
    const color = random() < 0.5 ? "#16300f" : "#d6dc7c";
    const patch = pen.createRadialGradient(0, 0, 0, 0, 0, 130);
    patch.addColorStop(0, `${color}30`);
    patch.addColorStop(1, `${color}00`);
    fill(pen, patch, circle(0, 0, 130));
  });
  scatter(900, () =>
    stroke(pen, random() < 0.6 ? "#1c3a1450" : "#e4f0a050", 1.6, "M-5-7L-2 0M0-10V0M5-7L2 0"),
  );
  scatter(90, () => fill(pen, random() < 0.5 ? "#fff6d8" : "#f2cf55", circle(0, 0, 2.4)));
  const road = "M20 660C40 380-60 240-20 80S-260-60-520-20S-820 60-960 40M-20 80C20-20 200-20 270-130";
  for (let i = 0; i < 5; i++) stroke(pen, i < 2 ? "#6b56303a" : "#b99c6890", 150 - i * 16, road);
  for (let i = 0; i < 20; i++) {
    const shade = 135 + random() * 30;
    const flag = panel(92, 92, 9, 150 + (i % 5) * 100, -450 + Math.floor(i / 5) * 100);
    fill(pen, `rgb(${shade + 8} ${shade + 3} ${shade - 8})`, flag);
  }
  const pond = "M-640 250C-600 170-470 230-380 260S-290 420-400 450S-700 380-640 250Z";
  stroke(pen, "#b5a273", 26, pond);
  fill(pen, "#3d7c93", pond);
  stroke(pen, "#7db5bd", 8, pond);
  stroke(pen, "#ffffff55", 3, "M-570 290q14 10 28 0t28 0M-470 370q14 10 28 0t28 0M-450 310q14 10 28 0");
  stroke(pen, "#2a2118", 40, panel(1840, 1240));
  pen.restore();
}

/** A cloth that marks its snap points: a card's outline for one that turns the piece, or else a ring. */
const mat: Designer = (piece) => {
  const { snaps = [], text = "" } = piece;
  const ink = `${inkOn(piece.color)}77`;
  return slab(piece, ["mat", snaps, text, ink], 1, (pen, width, depth) => {
    stroke(pen, "#d9b45caa", 3, panel(Math.abs(width - 16), Math.abs(depth - 16), 8));
    for (const { position, yaw } of snaps) {
      const mark = () => stroke(pen, ink, 2.5, yaw === undefined ? circle(0, 0, 30) : panel(110, 150, 9));
      at(pen, position[0] * 100, position[2] * 100, mark, (-(yaw ?? 0) * Math.PI) / 180);
    }
    write(pen, text, ink, { width: width * 0.8, height: depth * 0.6, size: 50 });
  });
};

export const boardDesigners: Record<string, Designer> = {
  chessboard: (piece) => slab(piece, "chessboard", 0.55, drawChessboard),
  "go-board": goBoard,
  "backgammon-board": backgammonBoard,
  map: (piece) => slab(piece, "map", 0.95, drawMap),
  mat,
};
