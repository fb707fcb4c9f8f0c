import {
  type BufferGeometry,
  type Color,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  type Matrix4,
  type Object3D,
} from "three";

/** Instances of one geometry, drawn in one call. It grows as slots are used. */
export class Batch {
  mesh: InstancedMesh;
  private capacity = 0;

  /** `copies` draws each instance that many times, for a material that tells them apart. */
  constructor(
    private readonly parent: Object3D,
    private readonly geometry: BufferGeometry,
    private readonly material: Material,
    private readonly options: { shadows?: boolean; order?: number; copies?: number } = {},
  ) {
    this.mesh = this.allocate(16);
  }

  /** Sets how many slots are drawn. Those that were in use keep their values. */
  resize(count: number): void {
    if (count > this.capacity) {
      const old = this.mesh;
      this.mesh = this.allocate(2 * count);
      this.mesh.instanceMatrix.array.set(old.instanceMatrix.array);
      if (old.instanceColor) this.mesh.instanceColor?.array.set(old.instanceColor.array);
      old.removeFromParent().dispose();
    }
    this.mesh.count = count * (this.options.copies ?? 1);
    this.mesh.visible = count > 0;
  }

  place(slot: number, matrix: Matrix4): void {
    this.mesh.setMatrixAt(slot, matrix);
    this.mesh.instanceMatrix.needsUpdate = true;
  }

  tint(slot: number, color: Color): void {
    const colors = this.mesh.instanceColor;
    if (!colors) return;
    // `setColorAt` allocates for each of the three numbers.
    colors.array[3 * slot] = color.r;
    colors.array[3 * slot + 1] = color.g;
    colors.array[3 * slot + 2] = color.b;
    colors.needsUpdate = true;
  }

  /** Chooses a slot's cell of its material's atlas. The geometry must be this batch's alone. */
  setCell(slot: number, cell: readonly number[]): void {
    let cells = this.geometry.getAttribute("cell");
    if (!cells || cells.count < this.capacity) {
      const grown = new Float32Array(2 * this.capacity);
      if (cells) grown.set(cells.array.subarray(0, grown.length));
      // Only disposing of a geometry frees the buffer of an attribute that is replaced.
      this.geometry.dispose();
      cells = new InstancedBufferAttribute(grown, 2);
      this.geometry.setAttribute("cell", cells);
    }
    cells.setXY(slot, cell[0], cell[1]);
    cells.needsUpdate = true;
  }

  dispose(): void {
    this.mesh.removeFromParent().dispose();
  }

  private allocate(capacity: number): InstancedMesh {
    const { shadows = false, order = 0, copies = 1 } = this.options;
    const mesh = new InstancedMesh(this.geometry, this.material, 0);
    mesh.instanceMatrix = new InstancedBufferAttribute(new Float32Array(16 * capacity), 16, false, copies);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3, false, copies);
    mesh.castShadow = shadows;
    mesh.receiveShadow = shadows;
    mesh.renderOrder = order;
    // Bounds would have to be measured again whenever one instance moved.
    mesh.frustumCulled = false;
    mesh.matrixAutoUpdate = false;
    mesh.visible = false;
    this.capacity = capacity;
    this.parent.add(mesh);
    return mesh;
  }
}
