import {
  type BufferGeometry,
  Color,
  MeshBasicMaterial,
  NotEqualStencilFunc,
  ReplaceStencilOp,
  ShaderMaterial,
  Vector2,
} from "three";
import { Batch } from "./batch";
import type { Piece, Pieces } from "./pieces";
import type { Stage } from "./stage";

/** In CSS pixels. */
const width = 2.5;
const copies = 8;

const maskMaterial = new MeshBasicMaterial({
  colorWrite: false,
  depthWrite: false,
  depthTest: false,
  stencilWrite: true,
  stencilRef: 1,
  stencilZPass: ReplaceStencilOp,
});

// Copies of a piece, pushed apart on the screen and cut by the piece's own mask, leave a line of
// even width around any shape, with no pass over the whole picture.
const rimMaterial = new ShaderMaterial({
  uniforms: { spread: { value: new Vector2() } },
  vertexShader: `
    uniform vec2 spread;
    varying vec3 tint;
    void main() {
      float angle = float(gl_InstanceID % ${copies}) * ${(2 * Math.PI) / copies};
      tint = instanceColor;
      gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0);
      gl_Position.xy += spread * vec2(cos(angle), sin(angle)) * gl_Position.w;
    }`,
  fragmentShader: `
    varying vec3 tint;
    void main() {
      gl_FragColor = linearToOutputTexel(vec4(tint, 1.0));
    }`,
  depthWrite: false,
  depthTest: false,
  stencilWrite: true,
  stencilRef: 1,
  stencilFunc: NotEqualStencilFunc,
});

interface Group {
  mask: Batch;
  rim: Batch;
  members: Piece[];
}

/** Coloured lines around pieces. */
export class Outlines {
  private layers = new Map<string, ReadonlyMap<string, string>>();
  private readonly groups = new Map<BufferGeometry, Group>();
  private drawn: Group[] = [];
  private stale = false;

  constructor(
    private readonly stage: Stage,
    private readonly pieces: Pieces,
  ) {
    stage.onFrame("follow", () => this.step());
  }

  /** Replaces one feature's outlines with these colours, by entity id. Layers that came later win. */
  set(layer: string, colors: ReadonlyMap<string, string>): void {
    const before = this.layers.get(layer);
    this.layers.set(layer, colors);
    if ((before?.size ?? 0) === colors.size && [...colors].every(([id, color]) => before?.get(id) === color))
      return;
    this.stale = true;
    this.stage.wake();
  }

  /** Is `set` for a layer that every other wins over. */
  setBeneath(layer: string, colors: ReadonlyMap<string, string>): void {
    if (!this.layers.has(layer))
      this.layers = new Map<string, typeof colors>([[layer, new Map()], ...this.layers]);
    this.set(layer, colors);
  }

  /** The ids in one layer. */
  of(layer: string): string[] {
    return [...(this.layers.get(layer)?.keys() ?? [])];
  }

  /** Takes up pieces that have come, gone or changed their look. */
  refresh(): void {
    if (![...this.layers.values()].some((colors) => colors.size > 0)) return;
    this.stale = true;
    this.stage.wake();
  }

  private step(): boolean {
    const { stale, drawn, stage } = this;
    if (stale) this.regroup();
    rimMaterial.uniforms.spread.value.set((2 * width) / stage.size.x, (2 * width) / stage.size.y);
    for (let i = 0; i < this.drawn.length; i++) {
      const { mask, rim, members } = this.drawn[i];
      for (let slot = 0; slot < members.length; slot++) {
        mask.place(slot, members[slot].matrix);
        rim.place(slot, members[slot].matrix);
      }
    }
    return stale && drawn.length + this.drawn.length > 0;
  }

  private regroup(): void {
    this.stale = false;
    for (const group of this.drawn) group.members = [];
    const color = new Color();
    for (const [id, tint] of new Map([...this.layers.values()].flatMap((colors) => [...colors]))) {
      const piece = this.pieces.all.get(id);
      if (!piece) continue;
      for (const { geometry } of piece.look.parts) {
        const { rim, members } = this.groupOf(geometry);
        rim.resize(members.push(piece));
        rim.tint(members.length - 1, color.set(tint));
      }
    }
    for (const [geometry, { mask, rim, members }] of this.groups) {
      mask.resize(members.length);
      if (members.length > 0) continue;
      mask.dispose();
      rim.dispose();
      this.groups.delete(geometry);
    }
    this.drawn = [...this.groups.values()];
  }

  private groupOf(geometry: BufferGeometry): Group {
    const group = this.groups.get(geometry) ?? {
      mask: new Batch(this.stage.scene, geometry, maskMaterial, { order: 1 }),
      rim: new Batch(this.stage.scene, geometry, rimMaterial, { order: 2, copies }),
      members: [],
    };
    this.groups.set(geometry, group);
    return group;
  }
}
