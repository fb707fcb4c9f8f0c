import { BufferAttribute, BufferGeometry, Color, DoubleSide, Group, Mesh, MeshBasicMaterial } from "three";
import type { Zone } from "../../net";
import { seatColor } from "../../scene/seats";
import type { Table } from "../../table/table";

const material = new MeshBasicMaterial({
  vertexColors: true,
  transparent: true,
  depthWrite: false,
  side: DoubleSide,
  forceSinglePass: true,
  toneMapped: false,
});
const corners = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
];

/** A tinted floor with a line around it, and low walls that fade upwards. */
function zoneMesh(zone: Zone): Mesh {
  const [width, height, depth] = zone.size;
  const floor = Math.min(height / 2, Math.max(-height / 2, -zone.position[1])) + 0.008;
  const wall = Math.min(height / 2 - floor, zone.kind === "hidden" ? 1.2 : 0.6);
  const { r, g, b } = new Color(seatColor(zone.seats?.[0]));
  const points: number[] = [];
  const colors: number[] = [];
  // A band between two rectangles, each given by its inset, its rise and its opacity.
  const band = (...rims: [number, number, number][]) => {
    for (let side = 0; side < 4; side++) {
      for (const [step, rim] of [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 0],
        [1, 1],
        [0, 1],
      ]) {
        const [x, z] = corners[side + step];
        const [inset, rise, opacity] = rims[rim];
        points.push(x * Math.max(0, width / 2 - inset), floor + rise, z * Math.max(0, depth / 2 - inset));
        colors.push(r, g, b, opacity);
      }
    }
  };
  band([0, 0, 0.8], [0.05, 0, 0.8]);
  band([0.05, 0, 0.12], [Number.POSITIVE_INFINITY, 0, 0.05]);
  band([0, 0, 0.25], [0, wall, 0]);
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(new Float32Array(points), 3))
    .setAttribute("color", new BufferAttribute(new Float32Array(colors), 4));
  const mesh = new Mesh(geometry, material);
  mesh.position.fromArray(zone.position);
  mesh.quaternion.fromArray(zone.rotation ?? [0, 0, 0, 1]);
  return mesh;
}

/** Draws restricted and hidden zones in the colour of their first seat. Hand zones are not drawn. */
export function zones({ stage, replica }: Table): void {
  const group = new Group();
  let meshes: Mesh[] = [];
  stage.scene.add(group);
  const update = () => {
    for (const mesh of meshes) mesh.removeFromParent().geometry.dispose();
    meshes = [...replica.zones.values()].filter(({ kind }) => kind !== "hand").map(zoneMesh);
    for (const mesh of meshes) group.add(mesh);
    stage.invalidate();
  };
  replica.on("zonesChanged", update);
  update();
}
