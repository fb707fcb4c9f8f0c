import {
  Box3,
  DataTexture,
  LinearFilter,
  Mesh,
  PlaneGeometry,
  Quaternion,
  RedFormat,
  ShaderMaterial,
  Vector4,
} from "three";
import { FOG_CELLS_PER_UNIT, FOG_PATCH_CELLS, type FogPatch, type Zone } from "../../net";
import { isRevealed } from "../../predict/fog";

const PATCH = FOG_PATCH_CELLS / FOG_CELLS_PER_UNIT;

const vertexShader = `
varying vec2 vPlace;
void main() {
  vec4 world = modelMatrix * vec4(position, 1.0);
  vPlace = world.xz;
  gl_Position = projectionMatrix * viewMatrix * world;
}`;

// The edge fades on its revealed side only, since the other side has no picture.
const fragmentShader = `
uniform sampler2D revealed;
uniform vec4 area;
uniform float thin;
varying vec2 vPlace;
float speck(vec2 at) { return fract(sin(dot(at, vec2(12.9898, 78.233))) * 43758.5453); }
float cloud(vec2 at) {
  vec2 cell = floor(at), part = smoothstep(0.0, 1.0, at - cell), next = vec2(1.0, 0.0);
  return mix(mix(speck(cell), speck(cell + next), part.x), mix(speck(cell + next.yx), speck(cell + 1.0), part.x), part.y);
}
void main() {
  float open = 0.0;
  for (int n = 0; n < 8; n++) {
    float angle = 0.7854 * float(n) + 0.39;
    vec2 away = (n % 2 == 0 ? 0.24 : 0.12) * vec2(cos(angle), sin(angle));
    open += texture2D(revealed, (vPlace + away - area.xy) / area.zw).r / 8.0;
  }
  vec2 drift = mat2(0.8, 0.6, -0.6, 0.8) * vPlace;
  float billow = 0.55 * cloud(0.27 * drift) + 0.3 * cloud(0.63 * vPlace) + 0.15 * cloud(1.5 * drift);
  vec3 thick = mix(vec3(0.004, 0.005, 0.009), vec3(0.028, 0.034, 0.056), billow * billow * (1.0 - open));
  float cover = 1.0 - smoothstep(0.55, 1.0, open);
  gl_FragColor = mix(vec4(thick, cover), vec4(0.012, 0.02, 0.085, (0.5 + 0.14 * billow) * smoothstep(0.7, 0.3, open)), thin);
  #include <colorspace_fragment>
}`;

/** One fog zone as it is drawn: a sheet with a texel for each cell. */
export class Veil {
  readonly mesh: Mesh<PlaneGeometry, ShaderMaterial>;
  private readonly bounds: Box3;
  /** The first patch along X and Z, and how many there are. */
  private readonly patches: Vector4;
  private readonly cells: Uint8Array;
  private readonly texture: DataTexture;
  private drawn = new Set<FogPatch>();

  constructor(private readonly zone: Zone) {
    const overhang = 0.04; // or the sides of a map would show
    const geometry = new PlaneGeometry(zone.size[0] + overhang, zone.size[2] + overhang)
      .rotateX(-Math.PI / 2)
      .applyQuaternion(new Quaternion().fromArray(zone.rotation ?? [0, 0, 0, 1]).normalize())
      .translate(zone.position[0], 0, zone.position[2]);
    this.bounds = new Box3().setFromArray(geometry.attributes.position.array);
    const { min, max } = this.bounds;
    const [x, z, lastX, lastZ] = [min.x, min.z, max.x, max.z].map((along) => Math.floor(along / PATCH));
    this.patches = new Vector4(x, z, lastX - x + 1, lastZ - z + 1);
    const [width, height] = [this.patches.z * FOG_PATCH_CELLS, this.patches.w * FOG_PATCH_CELLS];
    this.cells = new Uint8Array(width * height);
    this.texture = new DataTexture(this.cells, width, height, RedFormat);
    Object.assign(this.texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
    const uniforms = {
      revealed: { value: this.texture },
      area: { value: this.patches.clone().multiplyScalar(PATCH) },
      thin: { value: -1 },
    };
    const offset = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 };
    this.mesh = new Mesh(
      geometry,
      new ShaderMaterial({
        vertexShader,
        fragmentShader,
        uniforms,
        transparent: true,
        depthWrite: false,
        ...offset,
      }),
    );
    this.mesh.renderOrder = -1;
  }

  covers({ min, max }: Box3): boolean {
    const { bounds } = this;
    return min.x < bounds.max.x && max.x > bounds.min.x && min.z < bounds.max.z && max.z > bounds.min.z;
  }

  /** Lays the sheet at a height, with the zone's own among some patches. It reports whether anything changed. */
  show(all: Iterable<FogPatch>, height: number, thin: boolean): boolean {
    const patches = new Set([...all].filter(({ zone }) => zone === this.zone.id));
    const gone = [...this.drawn].filter((patch) => !patches.has(patch));
    const come = [...patches].filter((patch) => !this.drawn.has(patch));
    for (const patch of gone) this.paint(patch, 0);
    for (const patch of come) this.paint(patch, 255);
    this.drawn = patches;
    const { position, material } = this.mesh;
    const lying = height + 0.004;
    const changed = position.y !== lying || material.uniforms.thin.value !== Number(thin);
    [position.y, material.uniforms.thin.value] = [lying, Number(thin)];
    return changed || gone.length + come.length > 0;
  }

  free(): void {
    const { geometry, material } = this.mesh.removeFromParent();
    for (const part of [geometry, material, this.texture]) part.dispose();
  }

  private paint(patch: FogPatch, value: number): void {
    const [column, row] = [patch.x - this.patches.x, patch.z - this.patches.y];
    if (column < 0 || row < 0 || column >= this.patches.z || row >= this.patches.w) return;
    for (let z = 0; z < FOG_PATCH_CELLS; z++) {
      const start = ((row * FOG_PATCH_CELLS + z) * this.patches.z + column) * FOG_PATCH_CELLS;
      for (let x = 0; x < FOG_PATCH_CELLS; x++) this.cells[start + x] = isRevealed(patch, x, z) ? value : 0;
    }
    this.texture.needsUpdate = true;
  }
}
