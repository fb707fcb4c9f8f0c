// Loaded on demand, with three's loader.
import {
  type AnimationClip,
  Box3,
  BufferAttribute,
  BufferGeometry,
  Group,
  LoadingManager,
  type Material,
  Matrix4,
  Mesh,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  type Object3D,
  Quaternion,
  Texture,
  Vector3,
} from "three";
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { Quat } from "../../net";
import { BasisLoader } from "./basis";
import { resizing } from "./fetch";

export interface LoadedModel {
  /** The rest pose, filling the unit cube, with a part for each material. */
  parts: { geometry: BufferGeometry; material: Material }[];
  /** The parts once they are mirrored along X, or turned. They too fill the unit cube. */
  posed(mirrored: boolean, rotation?: Quat): LoadedModel["parts"];
  clips: AnimationClip[];
  /** A copy that clips can move, filling the unit cube. */
  puppet(): Object3D;
  texels: number;
  dispose(): void;
}

/** As on the host: a side is at least this share of the longest. */
const THINNEST = 0.01;

/** Reads a GLB, and shrinks its textures to share `texels`. */
export async function readModel(data: ArrayBuffer, texels: number): Promise<LoadedModel> {
  // The server stores no model that names an address. This holds even if one did.
  const manager = new LoadingManager().setURLModifier((url) => (url.startsWith("blob:") ? url : "data:,"));
  const basis = new BasisLoader();
  const loader = new GLTFLoader(manager).register(withoutTangents).register((parser) => basis.plugin(parser));
  const { scene, animations } = await loader.parseAsync(data, "").finally(() => basis.close());
  scene.updateMatrixWorld(true);
  const meshes: Mesh<BufferGeometry, Material>[] = [];
  scene.traverse((node) => {
    // A clip finds a nameless node by its uuid, which a copy does not keep.
    node.name ||= node.uuid;
    if (node instanceof Mesh) meshes.push(node);
    // Lights, lines and points are hidden by their layers, which leaves their children in sight.
    else node.layers.disableAll();
  });
  const parts = mergedByMaterial(meshes);
  const fit = fitOf(parts.map(({ geometry }) => geometry));
  for (const { geometry, material } of parts) {
    geometry.applyMatrix4(fit);
    tame(material);
  }
  const textures = new Set(parts.flatMap(({ material }) => Object.values(material).filter(isTexture)));
  const bitmaps = await shrink(textures, texels);
  const poses = new Map<string, LoadedModel["parts"]>();
  return {
    parts,
    posed(mirrored, rotation) {
      if (!mirrored && !rotation) return parts;
      const key = [mirrored, rotation].join();
      const posed =
        poses.get(key) ?? transformed(parts, poseOf(mirrored, rotation).multiply(fit.clone().invert()));
      poses.set(key, posed);
      return posed;
    },
    clips: animations,
    texels: [...textures].reduce((sum, { image }) => sum + image.width * image.height, 0),
    puppet() {
      const fitted = new Group().add(clone(scene));
      fitted.applyMatrix4(fit);
      return fitted;
    },
    dispose() {
      for (const { geometry, material } of [...parts, ...meshes, ...[...poses.values()].flat()])
        for (const each of [geometry, material]) each.dispose();
      for (const texture of textures) texture.dispose();
      for (const bitmap of bitmaps) bitmap.close();
    },
  };
}

/**
 * Parts are stretched to their pieces, which tangents would not survive. A loader that never sees them makes
 * materials that work theirs out, with normal maps the right way up for that.
 */
function withoutTangents({ json }: GLTFParser): GLTFLoaderPlugin {
  for (const mesh of json.meshes ?? [])
    for (const { attributes } of mesh.primitives) delete attributes.TANGENT;
  return { name: "without tangents" };
}

function isTexture(value: unknown): value is Texture<ImageBitmap> {
  return value instanceof Texture && Boolean(value.image);
}

/** The table has no surroundings for a metal to mirror, and glass would cost a second pass. */
function tame(material: Material): void {
  if (material instanceof MeshStandardMaterial) {
    material.metalness = Math.min(material.metalness, 0.25);
    material.roughness = Math.max(material.roughness, 0.25);
  }
  if (material instanceof MeshPhysicalMaterial && material.transmission > 0)
    Object.assign(material, { transmission: 0, transparent: true, opacity: 0.5 });
}

async function shrink(textures: Set<Texture<ImageBitmap>>, texels: number): Promise<ImageBitmap[]> {
  const total = [...textures].reduce((sum, { image }) => sum + image.width * image.height, 0);
  const scale = Math.min(1, Math.sqrt(texels / total));
  const bitmaps: ImageBitmap[] = [];
  for (const source of new Set([...textures].map((texture) => texture.source))) {
    const whole = source.data;
    const [width, height] = [whole.width, whole.height].map((side) => Math.ceil(side * scale));
    source.data = await createImageBitmap(whole, {
      ...resizing(width, height),
      colorSpaceConversion: "none",
    });
    bitmaps.push(source.data);
    if (whole instanceof ImageBitmap) whole.close();
  }
  return bitmaps;
}

/** A mesh where its node, bones and morphs put it, in plain floats. */
function baked(mesh: Mesh<BufferGeometry, Material>): BufferGeometry {
  const { attributes, index } = mesh.geometry;
  const geometry = new BufferGeometry();
  for (const name of ["position", "normal", "color", "uv", "uv1"]) {
    const from = attributes[name];
    if (!from) continue;
    const { count, itemSize } = from;
    const values = new Float32Array(count * itemSize).map((_, i) =>
      from.getComponent(Math.floor(i / itemSize), i % itemSize),
    );
    geometry.setAttribute(name, new BufferAttribute(values, itemSize));
  }
  const positions = geometry.getAttribute("position");
  const point = new Vector3();
  for (let i = 0; i < positions.count; i++) {
    mesh.getVertexPosition(i, point);
    positions.setXYZ(i, point.x, point.y, point.z);
  }
  const corners = new Uint32Array(index?.count ?? positions.count).map((_, i) => index?.getX(i) ?? i);
  if (mesh.matrixWorld.determinant() < 0) corners.reverse();
  geometry.setIndex(new BufferAttribute(corners, 1));
  if ("skeleton" in mesh) geometry.computeVertexNormals();
  return geometry.applyMatrix4(mesh.matrixWorld);
}

function mergedByMaterial(meshes: Mesh<BufferGeometry, Material>[]): LoadedModel["parts"] {
  const groups = new Map<string, { material: Material; geometries: BufferGeometry[] }>();
  for (const mesh of meshes.filter(({ geometry }) => geometry.hasAttribute("position"))) {
    const geometry = baked(mesh);
    const layout = Object.entries(geometry.attributes).map(([name, { itemSize }]) => name + itemSize);
    const key = mesh.material.uuid + layout;
    const group = groups.get(key) ?? { material: mesh.material, geometries: [] };
    group.geometries.push(geometry);
    groups.set(key, group);
  }
  return [...groups.values()].map(({ material, geometries }) => ({
    material,
    geometry: mergeGeometries(geometries),
  }));
}

function fitOf(geometries: BufferGeometry[]): Matrix4 {
  const bounds = new Box3();
  for (const geometry of geometries)
    bounds.union(new Box3().setFromArray(geometry.getAttribute("position").array));
  const size = bounds.getSize(new Vector3());
  size.max(new Vector3().setScalar(THINNEST * Math.max(size.x, size.y, size.z)));
  const toCentre = new Matrix4().makeTranslation(bounds.getCenter(new Vector3()).negate());
  return new Matrix4().makeScale(1 / size.x, 1 / size.y, 1 / size.z).multiply(toCentre);
}

function poseOf(mirrored: boolean, rotation: Quat = [0, 0, 0, 1]): Matrix4 {
  const scale = new Vector3(mirrored ? -1 : 1, 1, 1);
  return new Matrix4().compose(new Vector3(), new Quaternion(...rotation).normalize(), scale);
}

/** Copies of some parts under a matrix, fitted to the unit cube again. */
function transformed(parts: LoadedModel["parts"], matrix: Matrix4): LoadedModel["parts"] {
  const geometries = parts.map(({ geometry }) => geometry.clone().applyMatrix4(matrix));
  const fit = fitOf(geometries);
  return geometries.map((geometry, i) => {
    if (matrix.determinant() < 0) geometry.index?.array.reverse();
    return { geometry: geometry.applyMatrix4(fit), material: parts[i].material };
  });
}
