import { BoxGeometry, ConeGeometry, Euler, Matrix4, Quaternion, Ray, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import type { Vec3 } from "../net";
import { pick, pickNear } from "./pick";
import type { Piece } from "./pieces";
import { supportUnder, sweepOf } from "./support";

const cube = new BoxGeometry();

function piece(
  id: string,
  position: Vec3,
  size: Vec3,
  { geometry = cube as object, yaw = 0, collider = undefined as unknown } = {},
) {
  const matrix = new Matrix4().compose(
    new Vector3(...position),
    new Quaternion().setFromEuler(new Euler(0, yaw, 0)),
    new Vector3(...size),
  );
  const look = { parts: [{ geometry }] };
  return {
    entity: { id },
    world: { position },
    matrix,
    radius: Math.hypot(...size) / 2,
    look,
    prefab: { collider },
  } as unknown as Piece;
}

describe("a ray", () => {
  const pieces = [
    piece("board", [0, 0.1, 0], [8, 0.2, 8]),
    piece("cone", [0, 1.2, 0], [1, 2, 1], { geometry: new ConeGeometry(0.5, 1) }),
    piece("card", [2, 0.21, 0], [1, 0.02, 1.4]),
  ];
  it.each([
    ["meets the nearest piece", 0.1, 0.1, "cone"],
    ["passes the empty corner of a piece's box", 0.45, 0.45, "board"],
    ["meets a thin card on a board", 2, 0.3, "card"],
    ["may meet nothing", 5, 0, undefined],
  ])("%s", (_, x, z, id) => {
    expect(pick(pieces, new Ray(new Vector3(x, 10, z), new Vector3(0, -1, 0)))?.piece.entity.id).toBe(id);
  });
});

describe("a hand", () => {
  const pieces = [piece("box", [0, 1, 0], [4, 2, 4]), piece("token", [0, 0.2, 0], [0.7, 0.1, 0.7])];
  it.each([
    ["takes the smaller of two that it is in", 0, 0.2, "token"],
    ["takes what is within reach", 2.3, 1, "box"],
    ["takes nothing beyond its reach", 2.6, 1, undefined],
  ])("%s", (_, x, y, id) => {
    expect(pickNear(pieces, new Vector3(x, y, 0), 0.5)?.piece.entity.id).toBe(id);
  });
});

describe("a carried piece is held up", () => {
  const collider = [
    { size: [1, 0.1, 1], offset: [0, -0.45, 0] },
    { size: [0.1, 1, 1], offset: [0.45, 0, 0] },
  ];
  const pieces = [
    piece("tray", [0, 0.5, 0], [4, 1, 4], { collider }),
    piece("plank", [10, 0.25, 0], [6, 0.5, 0.4], { yaw: Math.PI / 4 }),
  ];
  it.each([
    ["by a tray's floor", 0, 0, 0.1],
    ["by a tray's wall", 1.5, 0, 1],
    ["by the table, beside a piece that it only touches", 2.5, 0, 0],
    ["by a turned plank", 11.5, -1.5, 0.5],
    ["by the table, in the corner beside a turned plank", 11.5, 1.5, 0],
  ])("%s", (_, x, z, height) => {
    expect(supportUnder(new Matrix4().setPosition(x, 5, z), pieces)).toBeCloseTo(height);
  });
});

describe("a piece on its way", () => {
  const pieces = [piece("knight", [0, 0.6, 0], [0.6, 1.2, 0.6])];
  it.each([
    ["must clear what lies between its ends", 4, 4, 1.2],
    ["need not clear what lies beside its way", 4, 0, 0],
    ["need not clear what lies beyond its end", 0.5, 0.5, 0],
  ])("%s", (_, x, z, height) => {
    const way = sweepOf(new Matrix4(), new Matrix4().setPosition(-2, 0, -2), x, z, 0);
    expect(supportUnder(way, pieces)).toBeCloseTo(height);
  });
});
