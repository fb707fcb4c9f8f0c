import {
  BackSide,
  CanvasTexture,
  CircleGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  RepeatWrapping,
  SRGBColorSpace,
} from "three";

export const darkness = "#17110d";
/** The room's radius, in lengths of the table's longer side. */
const reach = 4;

type Context = CanvasRenderingContext2D;

function painted(width: number, height: number, paint: (context: Context) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (context) paint(context);
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

function glow(context: Context, x: number, y: number, radius: number, stops: [number, string][]): void {
  const gradient = context.createRadialGradient(x, y, 0, x, y, radius);
  for (const [at, color] of stops) gradient.addColorStop(at, color);
  context.fillStyle = gradient;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

/** Boards, a rug, the table's shadow and the pool of lamplight. `x` and `z` are the table's edges in texels. */
function paintFloor(context: Context, x: number, z: number): void {
  context.fillStyle = "#21150d";
  context.fillRect(0, 0, 1024, 1024);
  for (let row = 0; row < 64; row++) {
    for (let left = -((row * 67) % 150); left < 1024; left += 150) {
      context.fillStyle = `hsl(25 36% ${20 + 2.5 * Math.sin(row * 12.9 + left * 7.3)}%)`;
      context.fillRect(left, row * 16, 149, 15.4);
    }
  }
  const borders = [
    [82, "#2b1618"],
    [78, "#6a5334"],
    [76, "#222c33"],
    [62, "#6a5334"],
    [60, "#432023"],
  ] as const;
  for (const [margin, color] of borders) {
    context.fillStyle = color;
    context.fillRect(512 - x / 2 - margin, 512 - z / 2 - margin, x + 2 * margin, z + 2 * margin);
  }
  context.fillStyle = "#0000000a";
  for (let margin = -12; margin < 40; margin += 2) {
    context.beginPath();
    context.roundRect(
      512 - x / 2 - margin,
      512 - z / 2 - margin,
      x + 2 * margin,
      z + 2 * margin,
      margin + 14,
    );
    context.fill();
  }
  glow(context, 512, 512, 512, [
    [0.1, `${darkness}50`],
    [0.6, `${darkness}a0`],
    [1, `${darkness}f0`],
  ]);
}

/** One bay of the wall: panelling below, and a lamp on the paper above. */
function paintWall(context: Context): void {
  context.fillStyle = "#19251f";
  context.fillRect(0, 0, 256, 512);
  context.fillStyle = "#2a1b11";
  context.fillRect(0, 400, 256, 112);
  context.fillStyle = "#20140d";
  for (let left = 8; left < 256; left += 64) context.fillRect(left, 414, 48, 80);
  context.fillStyle = "#3a2617";
  context.fillRect(0, 397, 256, 6);
  glow(context, 128, 320, 126, [
    [0, "#ffd596c0"],
    [0.12, "#e9a85c60"],
    [0.5, "#b5763420"],
    [1, "#b5763400"],
  ]);
  context.fillStyle = "#ffe6b8";
  context.fill(new Path2D("M122 311h12l4 17h-20z"));
  const fade = context.createLinearGradient(0, 0, 0, 260);
  fade.addColorStop(0, darkness);
  fade.addColorStop(1, `${darkness}00`);
  context.fillStyle = fade;
  context.fillRect(0, 0, 256, 260);
}

/** The room around a table. Its light is painted in, so it costs next to nothing to draw. */
export class Backdrop extends Group {
  private readonly surfaces: Mesh<CircleGeometry | CylinderGeometry, MeshBasicMaterial>[];

  constructor(width: number, depth: number, floorLevel: number) {
    super();
    const radius = reach * Math.max(width, depth, 18);
    const texels = 512 / radius;
    const boards = painted(1024, 1024, (context) => paintFloor(context, width * texels, depth * texels));
    const paper = painted(256, 512, paintWall);
    paper.wrapS = RepeatWrapping;
    paper.repeat.x = 12;
    this.surfaces = [
      new Mesh(
        new CircleGeometry(radius, 48).rotateX(-Math.PI / 2),
        new MeshBasicMaterial({ map: boards, toneMapped: false }),
      ),
      new Mesh(
        new CylinderGeometry(radius, radius, radius, 48, 1, true).translate(0, radius / 2, 0),
        new MeshBasicMaterial({ map: paper, side: BackSide, toneMapped: false }),
      ),
    ];
    // Drawn after the table, which hides most of it.
    for (const surface of this.surfaces) surface.renderOrder = 0.5;
    this.add(...this.surfaces);
    this.position.y = floorLevel;
  }

  free(): void {
    this.removeFromParent();
    for (const { geometry, material } of this.surfaces) {
      geometry.dispose();
      material.map?.dispose();
      material.dispose();
    }
  }
}
