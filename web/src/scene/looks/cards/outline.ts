import { Vector2 } from "three";
import type { Piece } from "../piece";
import { roundedOutline } from "../solids";

/** The edge of a card that is so much wider than it is deep, anticlockwise within the unit square. */
export function cardOutline(outline: Piece["outline"], aspect: number): Vector2[] {
  if (outline === "round") return roundedOutline(1, 1, 0.5, 12);
  if (outline === "hex") {
    const corners = [0.5, 0.25, -0.25, -0.5, -0.25, 0.25].map(
      (x, i) => new Vector2(x, i % 3 === 0 ? 0 : i < 3 ? 0.5 : -0.5),
    );
    return aspect < 0.95 ? corners.map(({ x, y }) => new Vector2(-y, x)) : corners;
  }
  const radius = outline === "square" ? 0 : 0.055 * Math.min(aspect, 1);
  return roundedOutline(aspect, 1, radius, radius ? 5 : 1).map((point) => point.setX(point.x / aspect));
}
