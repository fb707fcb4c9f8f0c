import { type BufferGeometry, CatmullRomCurve3, Shape, Vector3 } from "three";
import { fixed } from "./design";
import { POLISHED } from "./material";
import { assemble, paint } from "./model";
import { around, ball, both, lathe, loft, plate, rod } from "./solids";

const SIDES = 20;

/** The stepped foot that the whole set shares. Its top is 0.62 of its radius high and 0.64 wide. */
function foot(radius: number): BufferGeometry {
  const profile = [
    [0, 0, 1, 0],
    [1, 0.13],
    [0.94, 0.16],
    [0.97, 0.27, 0.85, 0.41, 0.68, 0.5],
    [0.71, 0.56, 0.64, 0.62],
    [0, 0.62],
  ];
  return lathe(SIDES, ...profile).scale(radius, radius, radius);
}

/** A foot, a waisted stem, and a double collar whose wide ring is at `height`. */
function pedestal(radius: number, height: number, waist: number, collar: number): BufferGeometry[] {
  const low = radius * 0.62;
  return [
    foot(radius),
    lathe(
      SIDES,
      [radius * 0.58, low, waist * 1.35, low + (height - low) * 0.3, waist, height - 0.04],
      [collar, height - 0.015],
      [collar, height + 0.01],
      [collar * 0.7, height + 0.035],
      [collar * 0.76, height + 0.055, collar * 0.5, height + 0.08],
    ),
  ];
}

const pawn = () => assemble([pedestal(0.28, 0.54, 0.075, 0.165), ball(0.145, [0, 0.735, 0], 16)]);

function rook() {
  const merlon = new Shape().absarc(0, 0, 0.235, 0, 0.72).absarc(0, 0, 0.165, 0.72, 0, true);
  return assemble([
    foot(0.33),
    lathe(
      SIDES,
      [0.205, 0.2, 0.17, 0.4, 0.158, 0.68],
      [0.2, 0.7, 0.2, 0.73],
      [0.185, 0.745],
      [0.24, 0.79],
      [0.243, 0.92],
      [0.16, 0.92],
      [0.15, 0.87],
      [0, 0.87],
    ),
    around(6, () =>
      plate(merlon, 0.12, 0.008)
        .rotateX(-Math.PI / 2)
        .translate(0, 0.96, 0),
    ),
  ]);
}

function bishop() {
  const slit = ball([0.128, 0.014, 0.128], [0, 0, 0], 16).rotateZ(0.85).translate(0.03, 1.06, 0);
  return assemble([
    pedestal(0.33, 0.73, 0.08, 0.195),
    lathe(SIDES, [0.085, 0.8, 0.15, 0.88, 0.162, 0.98, 0.115, 1.11, 0.03, 1.22]),
    paint(0.08, slit),
    ball(0.048, [0, 1.252, 0]),
  ]);
}

function queen() {
  return assemble([
    pedestal(0.36, 0.94, 0.09, 0.22),
    lathe(SIDES, [0.108, 1.01, 0.125, 1.15, 0.2, 1.3], [0.15, 1.29], [0.115, 1.36, 0.03, 1.41]),
    around(10, () => rod([0.145, 1.24, 0], [0.21, 1.35, 0], 0.045, 0.012, 5)),
    around(10, () => ball(0.026, [0.212, 1.355, 0], 6)),
    ball(0.052, [0, 1.448, 0]),
  ]);
}

function king() {
  const half = [0.045, 0, 0.025, 0.105, 0.1, 0.085, 0.1, 0.185, 0.025, 0.165, 0.048, 0.255];
  const mirrored = half.map((_, i) => (i % 2 ? half[half.length - i] : -half[half.length - 2 - i]));
  return assemble([
    pedestal(0.37, 1.02, 0.1, 0.23),
    lathe(
      SIDES,
      [0.115, 1.09, 0.14, 1.22, 0.195, 1.35],
      [0.19, 1.375],
      [0.12, 1.41, 0.06, 1.425],
      [0.065, 1.45],
      [0, 1.455],
    ),
    plate([...half, ...mirrored], 0.07, 0.012).translate(0, 1.435, 0),
  ]);
}

/** Slices through the horse from chest to muzzle: forward and up of the front edge, the same of the back, half the width. */
const HORSE = [
  [0.2, 0.19, -0.2, 0.19, 0.17],
  [0.265, 0.34, -0.225, 0.36, 0.175],
  [0.225, 0.49, -0.25, 0.54, 0.155],
  [0.11, 0.62, -0.255, 0.73, 0.125],
  [0.035, 0.73, -0.21, 0.92, 0.11],
  [0.045, 0.775, -0.1, 1.055, 0.115],
  [0.1, 0.745, 0.06, 1.085, 0.125],
  [0.175, 0.755, 0.19, 1.0, 0.1],
  [0.235, 0.725, 0.3, 0.895, 0.07],
  [0.285, 0.68, 0.385, 0.815, 0.076],
  [0.33, 0.675, 0.4, 0.75, 0.055],
  [0.372, 0.705, 0.374, 0.708, 0.002],
];

function knight() {
  const edge = (at: number) =>
    new CatmullRomCurve3(HORSE.map((rib) => new Vector3(rib[4], rib[at + 1], -rib[at])));
  const [front, back] = [edge(0), edge(2)];
  const backs = back.getPoints(22);
  const rings = front.getPoints(22).map((point, i) =>
    Array.from({ length: 14 }, (_, side) => {
      const angle = (side / 14) * 2 * Math.PI;
      const across = Math.sign(Math.sin(angle)) * Math.abs(Math.sin(angle)) ** 0.75;
      return point
        .clone()
        .lerp(backs[i], 0.5 - Math.cos(angle) / 2)
        .setX(-across * point.x);
    }),
  );
  const crest = Array.from({ length: 25 }, (_, i) => {
    const { y, z } = back.getPoint(0.07 + (i / 24) * 0.42);
    const reach = i % 2 ? 1.17 : 1.26;
    return [z * reach, 0.72 + (y - 0.72) * (i > 11 ? reach - 0.06 : 1)];
  });
  const mane = plate([0.1, 0.2, 0.2, 0.2, ...crest.flat(), 0, 0.9], 0.07, 0.014).rotateY(-Math.PI / 2);
  return assemble(
    [
      foot(0.34),
      loft(rings),
      paint(0.72, mane),
      both((side) => rod([side * 0.06, 1.02, 0], [side * 0.085, 1.2, -0.02], 0.055, 0.006, 6)),
      paint(
        0.1,
        both((side) => [
          ball(0.022, [side * 0.088, 0.965, -0.135], 8),
          ball(0.016, [side * 0.04, 0.79, -0.372], 6),
        ]),
      ),
      paint(0.2, ball([0.066, 0.007, 0.072], [0, 0, 0], 10).rotateX(-0.7).translate(0, 0.738, -0.325)),
    ],
    [0.68, 0.68],
  );
}

export const chessDesigners = {
  king: fixed("king", POLISHED, king),
  queen: fixed("queen", POLISHED, queen),
  rook: fixed("rook", POLISHED, rook),
  bishop: fixed("bishop", POLISHED, bishop),
  knight: fixed("knight", POLISHED, knight),
  "chess-pawn": fixed("chess-pawn", POLISHED, pawn),
};
