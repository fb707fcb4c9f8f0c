import { type BufferGeometry, Vector3 } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { library } from "../art/library";
import type { Designer } from "./design";
import { FacePictures } from "./dice-pictures";
import { at, circle, fill, inkOn, type Pen, picture } from "./drawing";
import { join, project } from "./model";
import type { Prefab } from "./piece";
import { letter, write } from "./text";

/** The decal is a square of cells, one for each side, 100 wide about a circle through the side's corners. */
const CELLS = 5;

/** A flat side of a die, at its real size. `right` and `top` are the axes of its picture. */
export interface Side {
  value: number;
  normal: Vector3;
  centre: Vector3;
  corners: Vector3[];
  right: Vector3;
  top: Vector3;
  radius: number;
}

const CUBE = Array.from({ length: 8 }, (_, i) => [(i & 1) - 0.5, ((i >> 1) & 1) - 0.5, (i >> 2) - 0.5]);

/** Finds the side for each of the catalog's faces. A d4 shows a corner, so there it is the side that it lies on. */
export function sidesOf({ collider, faces = [], size }: Prefab): Side[] {
  const points = (collider?.[0].points ?? CUBE).map((point) =>
    new Vector3().fromArray(point).multiply(new Vector3(...size)),
  );
  return faces.map(({ value, up }) => {
    const normal = new Vector3(...up).multiplyScalar(faces.length === 4 ? -1 : 1);
    const height = Math.max(...points.map((point) => point.dot(normal)));
    const corners = points.filter((point) => point.dot(normal) > height - 1e-3);
    const centre = corners
      .reduce((sum, corner) => sum.add(corner), new Vector3())
      .divideScalar(corners.length);
    const reach = (corner: Vector3) => corner.distanceTo(centre) - corner.z * 1e-3;
    const tip = corners.reduce((a, b) => (reach(b) > reach(a) ? b : a));
    const top = tip.clone().sub(centre).normalize();
    return {
      value,
      normal,
      centre,
      corners,
      top,
      right: top.clone().cross(normal),
      radius: tip.distanceTo(centre),
    };
  });
}

/** Where a point of a side is in its cell, from -50 to 50, with Y down as on a canvas. */
function inCell(side: Side, point: Vector3): [number, number] {
  const offset = point
    .clone()
    .sub(side.centre)
    .multiplyScalar(50 / side.radius);
  return [offset.dot(side.right), -offset.dot(side.top)];
}

function cellCentre(index: number): [number, number] {
  return [((index % CELLS) - 2) * 100, (Math.floor(index / CELLS) - 2) * 100];
}

/** The hull of the sides, each drawn in a little. Corners keep their side's normal, which rounds the edges. */
function bevelled(sides: Side[]): BufferGeometry {
  const geometry = new ConvexGeometry(
    sides.flatMap((side) => side.corners.map((corner) => corner.clone().lerp(side.centre, 0.1))),
  );
  const [positions, normals] = [geometry.getAttribute("position"), geometry.getAttribute("normal")];
  const point = new Vector3();
  for (let i = 0; i < positions.count; i++) {
    point.fromBufferAttribute(positions, i);
    const side = sides.find(({ centre, normal }) => Math.abs(point.dot(normal) - centre.dot(normal)) < 1e-4);
    if (side) normals.setXYZ(i, side.normal.x, side.normal.y, side.normal.z);
  }
  return geometry;
}

function model(prefab: Prefab): BufferGeometry {
  const sides = sidesOf(prefab);
  const [width, height, depth] = prefab.size;
  const body =
    sides.length === 6 ? new RoundedBoxGeometry(width, height, depth, 2, width * 0.11) : bevelled(sides);
  const numbered = project(body, (point, normal) => {
    const index = sides.findIndex((side) => side.normal.dot(normal) > 0.999);
    if (index < 0) return undefined;
    const [[x, y], [cellX, cellY]] = [inCell(sides[index], point), cellCentre(index)];
    return [0.5 + (cellX + x) / (CELLS * 100), 0.5 - (cellY + y) / (CELLS * 100)];
  });
  return join([numbered]).scale(1 / width, 1 / height, 1 / depth);
}

/** A cell's axes run to the corners of a cube's side, so its pips lie along them. */
function drawPips(pen: Pen, value: number, ink: string): void {
  const pairs = [
    [0, 24],
    [24, 0],
    [12, 12],
  ].slice(0, value >> 1);
  for (const [x, y] of pairs) for (const way of [-1, 1]) fill(pen, ink, circle(way * x, way * y, 6.6));
  if (value % 2) fill(pen, ink, circle(0, 0, value === 1 ? 9.5 : 6.6));
}

/** Each corner's number stands by it on all three sides, so that the top one reads upright from anywhere. */
function atCorners(pen: Pen, side: Side, sides: Side[], draw: (shown: Side) => void): void {
  for (const corner of side.corners) {
    const shown = sides.find((other) => !other.corners.includes(corner));
    const [x, y] = inCell(side, corner);
    if (shown) at(pen, 0, 0, () => at(pen, 0, -19, () => draw(shown)), Math.atan2(x, -y));
  }
}

function drawCorner(pen: Pen, text: string, ink: string): void {
  letter(pen, text, 0, 0, text.length > 2 ? 13 : text.length > 1 ? 21 : 27, ink, 26);
}

/** Half the side of the square picture that fits on a face, by the number of sides. */
const FITTING: Record<number, number> = { 4: 10.5, 6: 27, 8: 20, 10: 18, 12: 30, 20: 20 };

function drawPicture(pen: Pen, pictures: FacePictures, side: Side, sides: Side[]): void {
  const count = sides.length;
  // A cube's cell is turned, and its round edges are left bare.
  const whole = count === 6 ? 29 : 50;
  if (count === 4) {
    pictures.draw(pen, side.value, 0, whole);
    atCorners(pen, side, sides, ({ value }) => pictures.draw(pen, value, FITTING[4]));
  } else if (pictures.unfolded) pictures.draw(pen, side.value, whole);
  else pictures.draw(pen, side.value, FITTING[count], whole);
}

/** `marked` puts a dot after a 6 or a 9, where the die has both. */
function drawValue(pen: Pen, text: string, count: number, marked: boolean, ink: string): void {
  const size = count === 6 || count === 12 ? 50 : count === 20 ? 37 : count === 10 ? 33 : 43;
  const y = count === 10 ? -1 : 1;
  const width = size * (count === 6 || count === 12 ? 1.1 : 0.98);
  if (text.length > 2) write(pen, text, ink, { y, width, height: size * 0.9, size: size * 0.6 });
  else letter(pen, text, 0, y, size, ink, width);
  if (marked && (text === "6" || text === "9"))
    fill(pen, ink, circle(size * 0.42, y + size * 0.3, size * 0.08));
}

export const dieDesigner: Designer = (piece, prefab) => {
  const ink = inkOn(piece.color);
  const texture = library.texture(piece.image?.asset);
  const draw = (pen: Pen) => {
    const sides = sidesOf(prefab);
    const textOf = ({ value }: Side) => piece.values?.[value - 1] ?? String(value);
    const marked = ["6", "9"].every((digit) => sides.some((side) => textOf(side) === digit));
    const pictures = texture?.image.width
      ? new FacePictures(texture.image, sides.length, piece.unfolded ?? false)
      : undefined;
    sides.forEach((side, index) => {
      const drawSide = () => {
        if (pictures) drawPicture(pen, pictures, side, sides);
        else if (sides.length === 4)
          atCorners(pen, side, sides, (shown) => drawCorner(pen, textOf(shown), ink));
        else if (sides.length === 6 && !piece.values) drawPips(pen, side.value, ink);
        else drawValue(pen, textOf(side), sides.length, marked, ink);
      };
      // A cube's cell points to a corner, and its text runs along an edge.
      at(
        pen,
        ...cellCentre(index),
        drawSide,
        sides.length === 6 && (pictures || piece.values) ? Math.PI / 4 : 0,
      );
    });
  };
  return {
    shape: "die",
    model: () => model(prefab),
    finish: {
      key: [
        "die",
        prefab.name,
        ink,
        piece.values,
        texture && [texture.id, texture.image.width, piece.unfolded],
      ],
      roughness: 0.3,
      decal: () => picture(CELLS * 100, CELLS * 100, texture ? 1024 : 640, draw),
    },
  };
};
