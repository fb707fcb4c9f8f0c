import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  Vector2,
} from "three";
import type { Replica, Zone } from "../../net";
import { screenOf, screensAt } from "../../predict/screens";
import { seatColor } from "../../scene/seats";
import type { Table } from "../../table/table";
import { inset, outlineOf } from "./outline";

const material = new MeshBasicMaterial({
  vertexColors: true,
  transparent: true,
  depthWrite: false,
  side: DoubleSide,
  forceSinglePass: true,
  toneMapped: false,
});

/** A tinted floor with a line around it, and low walls that fade upwards. */
function fence(zone: Zone, outline: Vector2[], floor: number, wall: number): Mesh {
  const { r, g, b } = new Color(seatColor(zone.seats?.[0]));
  const points: number[] = [];
  const colors: number[] = [];
  // A band between two rims, each given by its corners, its rise and its opacity.
  const band = (...rims: [Vector2[], number, number][]) => {
    for (let side = 0; side < outline.length; side++) {
      for (const [step, rim] of [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 0],
        [1, 1],
        [0, 1],
      ]) {
        const [corners, rise, opacity] = rims[rim];
        const { x, y } = corners[(side + step) % corners.length];
        points.push(x, floor + 0.008 + rise, y);
        colors.push(r, g, b, opacity);
      }
    }
  };
  const inner = inset(outline, 0.05);
  const centre = outline.reduce(
    (sum, corner) => sum.addScaledVector(corner, 1 / outline.length),
    new Vector2(),
  );
  band([outline, 0, 0.8], [inner, 0, 0.8]);
  band([inner, 0, 0.12], [[centre], 0, 0.05]);
  band([outline, 0, 0.25], [outline, wall, 0]);
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(new Float32Array(points), 3))
    .setAttribute("color", new BufferAttribute(new Float32Array(colors), 4));
  return new Mesh(geometry, material);
}

/** A restricted zone is its box. */
function restrictedMesh(zone: Zone): Mesh {
  const [x, y, z] = zone.size.map((edge) => edge / 2);
  const floor = Math.min(y, Math.max(-y, -zone.position[1]));
  const corners = [new Vector2(-x, -z), new Vector2(x, -z), new Vector2(x, z), new Vector2(-x, z)];
  const mesh = fence(zone, corners, floor, Math.min(y - floor, 0.6));
  mesh.position.fromArray(zone.position);
  mesh.quaternion.fromArray(zone.rotation ?? [0, 0, 0, 1]);
  return mesh;
}

/** A hidden zone is its outline: on the table, unless another is under it there, and at its own floor. */
function hiddenMeshes(replica: Replica, zone: Zone): Mesh[] {
  const { corners, low } = screenOf(zone);
  const onTable = screensAt(replica, [zone.position[0], 0.01, zone.position[2]]).includes(zone);
  const floors = !onTable ? [low] : low > 0.05 ? [0, low] : [0];
  return floors.map((floor) => fence(zone, outlineOf(corners), floor, 1.2));
}

/** Draws restricted and hidden zones in the colour of their first seat. Other zones are not drawn. */
export function zones({ stage, replica }: Table): void {
  const group = new Group();
  let meshes: Mesh[] = [];
  stage.scene.add(group);
  const update = () => {
    for (const mesh of meshes) mesh.removeFromParent().geometry.dispose();
    meshes = [...replica.zones.values()]
      .filter(({ kind }) => kind === "hidden" || kind === "restricted")
      .flatMap((zone) => (zone.kind === "hidden" ? hiddenMeshes(replica, zone) : restrictedMesh(zone)));
    for (const mesh of meshes) group.add(mesh);
    stage.invalidate();
  };
  replica.on("zonesChanged", update);
  update();
}
