export type Pen = CanvasRenderingContext2D;

export const DARK_INK = "#1d1a1c";
export const LIGHT_INK = "#fffaf0";

/** Draws a picture about its centre, in units of the caller's choice, with `pixels` along its longer side. */
export function picture(
  width: number,
  height: number,
  pixels: number,
  draw: (pen: Pen) => void,
): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const scale = pixels / Math.max(width, height);
  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  // A canvas in main memory: it is drawn once, and then only read.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) {
    pen.setTransform(canvas.width / width, 0, 0, canvas.height / height, canvas.width / 2, canvas.height / 2);
    draw(pen);
  }
  return canvas;
}

/** Draws with the origin moved, turned and scaled, and leaves the pen as it was. */
export function at(pen: Pen, x: number, y: number, draw: () => void, angle = 0, scale = 1): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(scale, scale);
  draw();
  pen.restore();
}

/** Draws something, and again upside down for the player opposite. */
export function bothWays(pen: Pen, draw: () => void): void {
  at(pen, 0, 0, draw);
  at(pen, 0, 0, draw, Math.PI);
}

export function fill(pen: Pen, color: string | CanvasGradient, path: Path2D | string): void {
  pen.fillStyle = color;
  pen.fill(new Path2D(path));
}

export function stroke(pen: Pen, color: string, width: number, path: Path2D | string): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.lineJoin = pen.lineCap = "round";
  pen.stroke(new Path2D(path));
}

export function circle(x: number, y: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** A rectangle about its centre. */
export function panel(width: number, height: number, radius = 0, x = 0, y = 0): Path2D {
  const path = new Path2D();
  path.roundRect(x - width / 2, y - height / 2, width, height, radius);
  return path;
}

/** The ink that reads best on a colour given as #rrggbb. */
export function inkOn(color: string): string {
  const rgb = Number.parseInt(color.slice(1), 16);
  return 0.3 * (rgb >> 16) + 0.59 * ((rgb >> 8) & 255) + 0.11 * (rgb & 255) > 150 ? DARK_INK : LIGHT_INK;
}

/** Numbers from 0 to 1 that are the same for every player. */
export function seeded(seed: number): () => number {
  let state = seed * 7919 + 104729;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
