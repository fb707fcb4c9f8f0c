import {
  BufferAttribute,
  DoubleSide,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type Object3D,
  ShaderMaterial,
  type Texture,
} from "three";

/**
 * A quad's numbers: a corner and two edges in the world, a colour, a `shape` and a `source`. A fill has the
 * source -1, and its width, height and corner radius as its shape. Any other has its cell of a texture there.
 */
const attributes = { corner: 3, across: 3, down: 3, tint: 4, shape: 4, source: 1 };
export const [CORNER, TINT, SHAPE, SOURCE, STRIDE] = [0, 9, 13, 17, 18];
/** The textures of one draw call. The first has the glyphs. */
export const TEXTURES = 8;

const vertexShader = `
  attribute vec3 corner, across, down;
  attribute vec4 tint, shape;
  attribute float source;
  varying vec2 vAt;
  flat varying vec4 vTint, vShape;
  flat varying int vSource;
  void main() {
    vAt = position.xy; vTint = tint; vShape = shape; vSource = int(source);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(corner + across * vAt.x + down * vAt.y, 1.0);
  }`;

const samples = Array.from(
  { length: TEXTURES },
  (_, n) => `if (vSource == ${n}) texel = textureGrad(maps[${n}], uv, dx, dy);`,
);

// Colours are blended as a page blends them, and are neither lit nor tone-mapped.
const fragmentShader = `
  uniform sampler2D maps[${TEXTURES}];
  varying vec2 vAt;
  flat varying vec4 vTint, vShape;
  flat varying int vSource;
  void main() {
    vec2 uv = vShape.xy + vAt * vShape.zw, dx = dFdx(uv), dy = dFdy(uv);
    vec2 past = abs(vAt - 0.5) * vShape.xy - 0.5 * vShape.xy + vShape.z;
    float outside = length(max(past, 0.0)) - vShape.z;
    vec4 texel = vec4(vShape.z > 0.0 ? clamp(0.5 - outside / max(fwidth(outside), 1e-4), 0.0, 1.0) : 1.0);
    if (vSource == 0) { dx *= 0.7; dy *= 0.7; }
    ${samples.join("\nelse ")}
    if (vSource == 0 && texel.a > 0.0) {
      float texels = max(length(dx), length(dy)) * float(textureSize(maps[0], 0).x);
      texel *= clamp((texel.a - 0.5) / clamp(1.5 * texels, 0.25, 1.0) + 0.5, 0.0, 1.0) / texel.a;
    }
    gl_FragColor = texel * vec4(vTint.rgb * vTint.a, vTint.a);
  }`;

/** Flat shapes, glyphs and images, drawn in their order by one call. */
export class Quads {
  numbers = new Float32Array(0);
  /** Those after the first are for images. */
  readonly textures: (Texture | null)[] = Array(TEXTURES).fill(null);

  private buffer: InstancedInterleavedBuffer | undefined;
  private readonly mesh = new Mesh(
    new InstancedBufferGeometry(),
    new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: { maps: { value: this.textures } },
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      polygonOffset: true,
      polygonOffsetFactor: -2,
      polygonOffsetUnits: -8,
    }),
  );

  constructor(parent: Object3D, renderOrder: number) {
    const { mesh } = this;
    mesh.geometry.setAttribute(
      "position",
      new BufferAttribute(new Float32Array([0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0]), 3),
    );
    mesh.geometry.setIndex([0, 1, 2, 2, 1, 3]);
    parent.add(Object.assign(mesh, { renderOrder, frustumCulled: false, matrixAutoUpdate: false }));
  }

  /** Sets how many are drawn. Their numbers must all be written again. */
  resize(count: number): void {
    const { geometry } = this.mesh;
    geometry.instanceCount = count;
    this.mesh.visible = count > 0;
    if (count * STRIDE <= this.numbers.length) return;
    // Only disposing of a geometry frees the buffer of an attribute that is replaced.
    geometry.dispose();
    this.numbers = new Float32Array(Math.ceil(1.5 * count) * STRIDE);
    this.buffer = new InstancedInterleavedBuffer(this.numbers, STRIDE).setUsage(DynamicDrawUsage);
    let offset = 0;
    for (const [name, size] of Object.entries(attributes)) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, size, offset));
      offset += size;
    }
  }

  changed(): void {
    if (this.buffer) this.buffer.needsUpdate = true;
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
