// Where the picture of each of a die's faces is in its image.
import type { Pen } from "./drawing";

/** A square in an image: its centre, and the way from there to the middle of its top, in shares of the image's sides. */
export type Spot = readonly [x: number, y: number, upX: number, upY: number];

const up = (x: number, y: number, reach: number): Spot => [x, y, 0, -reach];
const down = (x: number, y: number, reach: number): Spot => [x, y, 0, reach];

/**
 * Tabletop Simulator's templates, by the number of sides and from 1 up. A square reaches to its face's tip, or on a
 * cube to its edge. On a d4 it has one of the three places of that number.
 */
const TEMPLATES: Record<number, Spot[]> = {
  4: [
    [0.68, 0.255, 0.043, -0.025],
    up(0.244, 0.455, 0.05),
    down(0.763, 0.172, 0.05),
    [0.811, 0.287, -0.043, -0.025],
  ],
  6: [
    down(0.163, 0.837, 0.155),
    up(0.163, 0.5, 0.155),
    up(0.5, 0.837, 0.155),
    up(0.5, 0.5, 0.155),
    up(0.837, 0.5, 0.155),
    down(0.837, 0.837, 0.155),
  ],
  8: [
    up(0.185, 0.877, 0.205),
    up(0.567, 0.532, 0.205),
    down(0.375, 0.388, 0.205),
    down(0.812, 0.766, 0.205),
    down(0.755, 0.388, 0.205),
    down(0.39, 0.766, 0.205),
    up(0.185, 0.532, 0.205),
    up(0.603, 0.877, 0.205),
  ],
  10: [
    up(0.139, 0.428, 0.23),
    down(0.574, 0.213, 0.23),
    up(0.424, 0.428, 0.23),
    down(0.86, 0.636, 0.23),
    up(0.426, 0.856, 0.23),
    down(0.286, 0.213, 0.23),
    up(0.143, 0.856, 0.23),
    down(0.284, 0.64, 0.23),
    up(0.718, 0.856, 0.23),
    down(0.569, 0.64, 0.23),
  ],
  12: [
    up(0.855, 0.876, 0.132),
    up(0.277, 0.43, 0.132),
    up(0.275, 0.876, 0.132),
    up(0.565, 0.876, 0.132),
    down(0.422, 0.215, 0.132),
    down(0.135, 0.215, 0.132),
    down(0.708, 0.215, 0.132),
    down(0.708, 0.668, 0.132),
    down(0.135, 0.668, 0.132),
    down(0.421, 0.668, 0.132),
    up(0.565, 0.43, 0.132),
    up(0.855, 0.43, 0.132),
  ],
  20: [
    down(0.511, 0.64, 0.128),
    down(0.872, 0.075, 0.128),
    down(0.511, 0.351, 0.128),
    down(0.255, 0.64, 0.128),
    down(0.759, 0.351, 0.128),
    down(0.384, 0.075, 0.128),
    down(0.136, 0.075, 0.128),
    down(0.629, 0.075, 0.128),
    down(0.254, 0.351, 0.128),
    down(0.762, 0.64, 0.128),
    up(0.877, 0.762, 0.128),
    up(0.633, 0.762, 0.128),
    up(0.754, 0.185, 0.128),
    up(0.509, 0.185, 0.128),
    up(0.129, 0.762, 0.128),
    up(0.131, 0.472, 0.128),
    up(0.383, 0.472, 0.128),
    up(0.638, 0.472, 0.128),
    up(0.262, 0.185, 0.128),
    up(0.383, 0.762, 0.128),
  ],
};

/** The pictures of one die. */
export class FacePictures {
  constructor(
    private readonly image: ImageBitmap,
    private readonly sides: number,
    /** Whether the image follows a template, and is no grid of faces. */
    readonly unfolded: boolean,
  ) {}

  /** Draws a face's picture as a square about the origin, and with `around` the colour of its corner beyond that. */
  draw(pen: Pen, value: number, half: number, around = 0): void {
    const { image, sides } = this;
    // A grid's cells are squares in an image of any shape, as a template's are in a square one.
    const columns = Math.ceil(Math.sqrt(sides));
    const [width, height] = this.unfolded ? [1, 1] : [columns, Math.ceil(sides / columns)];
    const [x, y, upX, upY] = this.unfolded
      ? TEMPLATES[sides][value - 1]
      : up(((value - 1) % columns) + 0.5, Math.floor((value - 1) / columns) + 0.5, 0.49);
    const reach = Math.hypot(upX, upY);
    if (around > 0) {
      const inward = this.unfolded ? 0.7 * reach : reach - 0.01;
      const [u, v] = [((x - inward) / width) * image.width, ((y - inward) / height) * image.height];
      pen.drawImage(image, Math.floor(u), Math.floor(v), 1, 1, -around, -around, 2 * around, 2 * around);
    }
    pen.save();
    pen.beginPath();
    pen.rect(-half, -half, 2 * half, 2 * half);
    pen.clip();
    pen.scale(half / reach, half / reach);
    pen.rotate(-Math.atan2(upX, -upY));
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, -x, -y, width, height);
    pen.restore();
  }
}
