// Makes the pictures of docs/manual/assemblies.md.
import type { Scene, SceneEntity, Vec3 } from "../../src/net";
import { test } from "../fixtures";
import { Designer } from "../fixtures/designer";
import { desktop, shoot } from "../fixtures/pictures";

const piece = (id: string, prefab: string, position: Vec3, more: Partial<SceneEntity> = {}): SceneEntity => ({
  id,
  prefab,
  label: id,
  position,
  ...more,
});
const post = { size: [0.4, 2, 0.4] as Vec3, color: "#7a5438", locked: true };
const open = (-100 * Math.PI) / 180;

const scene: Scene = {
  name: "Treasure hunt",
  table: { size: [15, 10], color: "#2c4f5c" },
  entities: [
    piece("Chest", "box", [0, 0.6, 2.9]),
    piece(
      "Lid",
      "plank",
      [
        0,
        1.2 - 0.9 * Math.sin(open) + 0.07 * Math.cos(open),
        2 + 0.9 * Math.cos(open) + 0.07 * Math.sin(open),
      ],
      {
        size: [2.4, 0.14, 1.8],
        color: "#7a5438",
        rotation: [Math.sin(open / 2), 0, 0, Math.cos(open / 2)],
        bodyType: "kinematic",
      },
    ),
    piece("Knob", "ball", [0, 0.18, 0.65], { parent: "Lid", size: [0.26, 0.26, 0.26], color: "#c9a043" }),
    piece("Board", "board", [-4.4, 0.1, 2.6], { size: [3.4, 0.2, 2.4] }),
    piece("Dial", "dial", [0.7, 0.225, 0], { parent: "Board" }),
    piece("Marker", "pawn", [-0.9, 0.525, 0], { parent: "Board", color: "#c2362f" }),
    piece("Base", "base", [3.4, 0.08, 2.8], { size: [1.5, 0.16, 1.5], weld: true }),
    piece("Figure", "fighter", [0, 1.12, 0], {
      parent: "Base",
      rotation: [0, 1, 0, 0],
      size: [1.28, 2.08, 0.96],
    }),
    piece("Left weight", "block", [-6, 0.4, -2.6], { size: [0.8, 0.8, 0.8], color: "#c2362f" }),
    piece("Right weight", "block", [-4.2, 0.4, -2.6], { size: [0.8, 0.8, 0.8], color: "#c2362f" }),
    piece("Gatepost", "block", [-2.6, 1, -2.6], post),
    piece("Gate", "plank", [-1.6, 1, -2.6], { size: [1.4, 1.7, 0.12] }),
    piece("Left post", "block", [0.4, 1, -2.6], post),
    piece("Right post", "block", [2.8, 1, -2.6], post),
    piece("Anchor", "block", [4, 0.4, -2.6], { size: [0.8, 0.8, 0.8], color: "#2d6cc0" }),
    piece("Bob", "ball", [6.4, 0.4, -2.6], { size: [0.8, 0.8, 0.8], color: "#e8b730" }),
  ],
  joints: [
    {
      id: "lid",
      kind: "hinge",
      a: "Chest",
      b: "Lid",
      limits: [0, 110],
      frames: [
        { position: [0, 0.6, -0.9], rotation: [0, 1, 0, 0] },
        { position: [0, -0.07, -0.9], rotation: [0, 1, 0, 0] },
      ],
    },
    { id: "fixed", kind: "fixed", a: "Left weight", b: "Right weight" },
    { id: "gate", kind: "hinge", a: "Gatepost", b: "Gate", anchor: [-2.34, 1, -2.52] },
    { id: "rope", kind: "rope", a: "Left post", b: "Right post", length: 2.8 },
    { id: "spring", kind: "spring", a: "Anchor", b: "Bob" },
  ],
};

test("assemblies", async ({ server, visit }) => {
  const room = await server.room(scene);
  const maker = new Designer((await visit(room.ownerUrl)).page);
  const { page } = maker;
  await maker.join("Ada");
  await page.setViewportSize(desktop.viewport);
  await page.goto(`${room.url}?quality=full`);
  await maker.seated();
  await maker.still();
  const strip = async (name: string, from: Vec3, to: Vec3) => {
    const [a, b] = [await maker.spot(from), await maker.spot(to)];
    await shoot(maker, name, { x: a.x, y: a.y, width: b.x - a.x, height: b.y - a.y });
  };
  await strip("joints", [-6.6, 2.6, -3], [7, 0, -1.9]);
  await strip("assemblies", [-5.8, 3.4, 1.7], [5, 0, 4.2]);

  await maker.startEditing();
  await page.mouse.move(640, 700);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(560, 640);
  await page.mouse.up({ button: "right" });
  await maker.row("Lid").click();
  await maker.inspector.getByText("Piece", { exact: true }).click();
  await maker.still();
  await shoot(maker, "editor");

  await maker.row("Marker").click();
  await maker.carryRow("Board", "Dial");
  await maker.still();
  await shoot(maker, "editor-notes");
});
