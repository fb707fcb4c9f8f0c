import { type BufferGeometry, Mesh, MeshBasicMaterial, type Vector3 } from "three";
import type { Stage } from "../../scene/stage";

export const outlineColor = "#14110b";

export type Mark = Mesh<BufferGeometry, MeshBasicMaterial>;

/** A shape of one colour that shows through every piece. Higher layers cover lower ones. */
export function markOf(geometry: BufferGeometry, color: string, layer: number): Mark {
  const material = new MeshBasicMaterial({
    color,
    transparent: true,
    depthTest: false,
    depthWrite: false,
    toneMapped: false,
  });
  return Object.assign(new Mesh(geometry, material), { renderOrder: 7 + layer });
}

export function freeMarks(marks: Mark[]): void {
  for (const mark of marks) mark.removeFromParent().material.dispose();
}

/** How many units one CSS pixel covers at a point. */
export function pixelAt({ camera, size }: Stage, point: Vector3): number {
  return (2 * camera.position.distanceTo(point) * Math.tan((camera.fov * Math.PI) / 360)) / size.y;
}
