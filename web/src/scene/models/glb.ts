// The built-in pieces as glTF, for clients that are not this page. docs/manual/pieces.md says what a file holds.
import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshStandardMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  Vector3,
} from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { PREFABS } from "../../net/generated/prefabs";
import { inkOn } from "../looks/drawing";
import { designers } from "../looks/look";
import { BARE, type Finish } from "../looks/material";
import { type Prefab, sizeOf, type Triple } from "../looks/piece";

/** A decal lies this many units above its surface. */
const LIFT = 0.001;

/** These looks' decals show a number that changes, which a client must write itself. */
const CHANGING = ["bag", "clock", "counter"];

/** With their transparency, these looks' decals would take megabytes each. */
const OPAQUE = ["backgammon-board", "chessboard", "go-board", "map"];

/** Returns the triangles whose first vertex passes a test, with what a material needs of them. */
function part(
  source: BufferGeometry,
  keep: (vertex: number) => boolean,
  extra: { color: (vertex: number) => number[] } | { size: Triple },
): BufferGeometry | undefined {
  const index = Array.from(source.index?.array ?? []);
  const vertices = index.filter((_, i) => keep(index[i - (i % 3)]));
  if (vertices.length === 0) return undefined;
  const read = (name: string, vertex: number) =>
    new Vector3().fromBufferAttribute(source.getAttribute(name), vertex);
  const geometry = new BufferGeometry();
  const set = (name: string, width: number, values: (vertex: number) => number[]) =>
    geometry.setAttribute(name, new Float32BufferAttribute(vertices.flatMap(values), width));
  set("normal", 3, (vertex) => read("normal", vertex).normalize().toArray());
  if ("color" in extra) {
    set("position", 3, (vertex) => read("position", vertex).toArray());
    set("color", 3, extra.color);
  } else {
    const [size, uv] = [new Vector3(...extra.size), source.getAttribute("uv")];
    const lift = (vertex: number) => read("normal", vertex).divide(size).setLength(LIFT).divide(size);
    set("position", 3, (vertex) => read("position", vertex).add(lift(vertex)).toArray());
    set("uv", 2, (vertex) => [uv.getX(vertex), 1 - uv.getY(vertex)]);
  }
  return mergeVertices(geometry, 1e-6);
}

function textureOf(canvas: HTMLCanvasElement, { repeats }: Finish): Texture {
  const texture = Object.assign(new Texture(canvas), { flipY: false, colorSpace: SRGBColorSpace });
  if (repeats) texture.wrapS = texture.wrapT = RepeatWrapping;
  return texture;
}

/** Fills a canvas behind what is drawn, or in its place. */
function flood(canvas: HTMLCanvasElement, fillStyle: string, how: "destination-over" | "source-in"): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.resetTransform();
  Object.assign(pen, { globalCompositeOperation: how, fillStyle });
  pen.fillRect(0, 0, canvas.width, canvas.height);
}

function modelOf(prefab: Prefab): Group {
  const piece = { prefab: prefab.name, count: 1, color: prefab.color };
  const size = sizeOf(piece, prefab);
  const design = designers.get(prefab.look)?.({ ...piece, size }, prefab);
  if (!design) throw new Error(`${prefab.name} has the unknown look ${prefab.look}.`);
  const { finish } = design;
  const whole = design.model();
  const [paint, uv, normal] = ["paint", "uv", "normal"].map((name) => whole.getAttribute(name));

  const model = Object.assign(new Group(), { name: prefab.name });
  model.scale.set(...size);
  const add = (name: string, geometry: BufferGeometry | undefined, color: string, map?: Texture) => {
    const look = map ? { map, transparent: !OPAQUE.includes(prefab.look) } : { vertexColors: true };
    const material = new MeshStandardMaterial({
      name,
      color: new Color(color),
      roughness: finish.roughness,
      ...look,
    });
    if (geometry) model.add(Object.assign(new Mesh(geometry, material), { name }));
  };

  const isTinted = (vertex: number) => paint.getW(vertex) > 0;
  const shade = (vertex: number) => Array(3).fill(Math.min(1, paint.getW(vertex)));
  const fixed = (vertex: number) => [paint.getX(vertex), paint.getY(vertex), paint.getZ(vertex)];
  add("tint", part(whole, isTinted, { color: shade }), prefab.color);
  add(
    "paint",
    part(whole, (vertex) => !isTinted(vertex), { color: fixed }),
    "#fff",
  );

  const canvas = CHANGING.includes(prefab.look) ? undefined : finish.decal?.();
  if (!canvas) return model;
  const isPrinted = (vertex: number) => uv.getX(vertex) > BARE / 2;
  const isFace = (vertex: number) => finish.atlas === true && normal.getY(vertex) > 0.5;
  const map = textureOf(canvas, finish);
  if (OPAQUE.includes(prefab.look)) {
    flood(canvas, prefab.color, "destination-over");
    map.userData.mimeType = "image/jpeg";
  }
  if (prefab.kind === "die") {
    flood(canvas, "#fff", "source-in");
    add("ink", part(whole, isPrinted, { size }), inkOn(prefab.color), map);
  } else {
    add(
      "decal",
      part(whole, (vertex) => isPrinted(vertex) && !isFace(vertex), { size }),
      "#fff",
      map,
    );
    add("face", part(whole, isFace, { size }), "#fff", map);
  }
  return model;
}

/** Returns each prefab's name with its GLB file. */
export function builtInModels(): Promise<[string, ArrayBuffer][]> {
  return Promise.all(
    PREFABS.map(async (prefab): Promise<[string, ArrayBuffer]> => {
      const file = await new GLTFExporter().parseAsync(modelOf(prefab), { binary: true, trs: true });
      return [prefab.name, file as ArrayBuffer];
    }),
  );
}
