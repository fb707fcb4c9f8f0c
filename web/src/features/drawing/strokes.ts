import {
  BufferAttribute,
  type Color,
  DoubleSide,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  type Vector3,
} from "three";

// Each stroke is a quad that lies on its surface, cut to a line with round ends. It is never thinner
// than about a pixel.
const vertexShader = `
attribute vec3 from, to, upward, ink;
attribute float width;
uniform float rim;
varying vec3 vInk;
varying vec4 vShape;
void main() {
  float span = distance(from, to);
  vec3 side = cross(upward, to - from);
  if (length(side) < 1e-6) side = cross(upward, abs(upward.x) < 0.9 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0));
  side = normalize(side);
  vec3 way = span > 1e-6 ? (to - from) / span : cross(side, upward);
  vec3 end = position.x < 0.0 ? from : to;
  float pixel = 0.0008 * distance(cameraPosition, from);
  float radius = max(width / 2.0, pixel) + rim * pixel;
  float reach = radius + pixel;
  vInk = ink;
  vShape = vec4(position.x * (span / 2.0 + reach), position.y * reach, span / 2.0, radius);
  gl_Position = projectionMatrix * viewMatrix * vec4(end + reach * (way * position.x + side * position.y), 1.0);
  if (width < 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}`;

const fragmentShader = `
uniform float rim;
varying vec3 vInk;
varying vec4 vShape;
void main() {
  float away = length(vec2(max(abs(vShape.x) - vShape.z, 0.0), vShape.y)) - vShape.w;
  float cover = clamp(0.5 - away / max(fwidth(away), 1e-6), 0.0, 1.0);
  gl_FragColor = rim > 0.0 ? vec4(0.01, 0.008, 0.005, 0.5 * cover) : vec4(vInk, cover);
  #include <colorspace_fragment>
}`;

/** How all ink lies on a surface: over it and over the fog, and under what stands there. */
export const onSurface = {
  transparent: true,
  depthWrite: false,
  side: DoubleSide,
  forceSinglePass: true,
  polygonOffset: true,
  polygonOffsetFactor: -2,
  polygonOffsetUnits: -4,
};

const layout = { from: 0, to: 3, upward: 6, ink: 9, width: 12 };
const STRIDE = 13;

/** Any number of straight strokes in two draw calls: a dark rim that sets them off, and their colour. */
export class Strokes {
  readonly meshes = [1, 0].map((rim) =>
    Object.assign(
      new Mesh(
        new InstancedBufferGeometry(),
        new ShaderMaterial({ ...onSurface, vertexShader, fragmentShader, uniforms: { rim: { value: rim } } }),
      ),
      { frustumCulled: false, renderOrder: 4 - rim, visible: false },
    ),
  );
  private buffer = new InstancedInterleavedBuffer(new Float32Array(0), STRIDE);

  /** Makes room for so many. All must then be put again. */
  resize(count: number): void {
    if (count > this.buffer.count) {
      this.buffer = new InstancedInterleavedBuffer(new Float32Array(Math.ceil(1.5 * count) * STRIDE), STRIDE);
      const geometry = new InstancedBufferGeometry().setIndex([0, 1, 2, 2, 1, 3]);
      const corners = new Float32Array([-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0]);
      geometry.setAttribute("position", new BufferAttribute(corners, 3));
      for (const [name, offset] of Object.entries(layout))
        geometry.setAttribute(
          name,
          new InterleavedBufferAttribute(this.buffer, name === "width" ? 1 : 3, offset),
        );
      this.meshes[0].geometry.dispose();
      for (const mesh of this.meshes) mesh.geometry = geometry;
    }
    for (const mesh of this.meshes) {
      mesh.geometry.instanceCount = count;
      mesh.visible = count > 0;
    }
  }

  /** A width below 0 leaves the stroke out. */
  put(index: number, from: Vector3, to: Vector3, upward: Vector3, ink: Color, width: number): void {
    const [{ array }, at] = [this.buffer, index * STRIDE];
    from.toArray(array, at + layout.from);
    to.toArray(array, at + layout.to);
    upward.toArray(array, at + layout.upward);
    ink.toArray(array, at + layout.ink);
    array[at + layout.width] = width;
    this.buffer.needsUpdate = true;
  }
}
