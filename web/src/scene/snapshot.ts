import {
  Box3,
  CanvasTexture,
  Group,
  InstancedMesh,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { PlacedView, Snapshot } from "../net";
import { fetchAsset, withDecoded } from "./art/fetch";
import { darkness } from "./backdrop";
import { createLights } from "./furniture";
import { disposeTable, meshOf, type Prefab, sizeOf, tableLook } from "./looks";
import { createRenderer } from "./renderer";

/** How many different images are fetched for one picture, those of the largest pieces first. */
const mostImages = 40;
/** Radians from straight down. */
const tilt = 0.72;

function createStudio() {
  const renderer = createRenderer({ antialias: true });
  renderer.setClearColor(darkness);
  const [lamp, glow] = createLights();
  lamp.castShadow = true;
  lamp.shadow.mapSize.setScalar(1024);
  lamp.shadow.bias = -0.0002;
  return { renderer, lamp, scene: new Scene().add(lamp, glow), camera: new PerspectiveCamera(28) };
}

let studio: ReturnType<typeof createStudio> | undefined;
let queue: Promise<unknown> = Promise.resolve();

type Prints = ReadonlyMap<string, CanvasTexture | undefined>;

/** Small copies of the pieces' images. The library of art is not used, since it follows the live table. */
async function loadPrints(pieces: PlacedView[]): Promise<Prints> {
  const assets = new Set(pieces.flatMap(({ image, back }) => [image?.asset ?? [], back?.asset ?? []].flat()));
  const load = async (asset: string, side: number) =>
    withDecoded(await fetchAsset(asset), async (whole) => {
      const small = Object.assign(document.createElement("canvas"), { width: side, height: side });
      small.getContext("2d")?.drawImage(whole, 0, 0, side, side);
      return Object.assign(new CanvasTexture(small), { colorSpace: SRGBColorSpace });
    });
  const loading = [...assets]
    .slice(0, mostImages)
    .map(async (asset, n) => [asset, await load(asset, n < 4 ? 512 : 128).catch(() => undefined)] as const);
  return new Map(await Promise.all(loading));
}

/** A piece with its built-in look, and its images laid over that. */
function figureOf(view: PlacedView, prefab: Prefab | undefined, prints: Prints): Object3D {
  const body = meshOf(
    { ...view, image: undefined, back: undefined, fields: undefined, model: undefined },
    prefab,
  );
  body.castShadow = true;
  body.receiveShadow = true;
  const figure = new Group().add(body);
  const [width, height, depth] = sizeOf(view, prefab);
  for (const [image, side] of [[view.image, 1] as const, [view.back, -1] as const]) {
    const map = image && prints.get(image.asset);
    if (!map) continue;
    const plane = prefab?.upright
      ? new PlaneGeometry(width, height).translate(0, 0, 0.02).rotateY(side < 0 ? Math.PI : 0)
      : new PlaneGeometry(width, depth)
          .rotateX(-Math.PI / 2)
          .translate(0, height / 2 + 0.01, 0)
          .rotateZ(side < 0 ? Math.PI : 0);
    const print = new Mesh(plane, new MeshStandardMaterial({ map, roughness: 0.8, alphaTest: 0.5 }));
    print.receiveShadow = true;
    figure.add(print);
  }
  figure.position.fromArray(view.position ?? [0, 0, 0]);
  figure.quaternion.fromArray(view.rotation ?? [0, 0, 0, 1]);
  figure.scale.fromArray(view.scale ?? [1, 1, 1]);
  return figure;
}

/** Frees what is a figure's own. A look's geometry and material are shared. */
function free(part: Object3D): void {
  if (part instanceof InstancedMesh) part.dispose();
  else if (part instanceof Mesh) {
    part.geometry.dispose();
    part.material.dispose();
  }
}

/** The part of the table that the pieces take up, and a little more. */
function boundsOf(figures: Object3D, [width, depth]: readonly number[]): Box3 {
  const top = new Box3(new Vector3(-width / 2, 0, -depth / 2), new Vector3(width / 2, 1, depth / 2));
  const game = new Box3().setFromObject(figures).intersect(top);
  return game.isEmpty() ? top : game.expandByVector(new Vector3(0.8, 0, 0.8));
}

function render(
  canvas: HTMLCanvasElement,
  { table, pieces }: Snapshot,
  catalog: ReadonlyMap<string, Prefab>,
  prints: Prints,
): void {
  studio ??= createStudio();
  const { renderer, scene, camera, lamp } = studio;
  const furniture = tableLook(table);
  const figures = new Group();
  for (const view of pieces) figures.add(figureOf(view, catalog.get(view.prefab), prints));
  const bounds = boundsOf(figures, table.size ?? [1, 1]);
  const [size, centre] = [bounds.getSize(new Vector3()), bounds.getCenter(new Vector3())];

  camera.aspect = canvas.width / canvas.height;
  const span = Math.max(size.x / camera.aspect, size.z * Math.cos(tilt), 4);
  const distance = span / (2 * Math.tan((camera.fov * Math.PI) / 360)) + 0.3 * size.z;
  camera.position.setFromSphericalCoords(distance, tilt, 0).add(centre);
  camera.lookAt(centre);
  Object.assign(camera, { near: distance / 4, far: distance * 4 }).updateProjectionMatrix();
  const reach = size.length() / 2 + centre.length();
  lamp.position.setLength(reach + 20);
  lamp.shadow.normalBias = (4 * reach) / lamp.shadow.mapSize.x;
  Object.assign(lamp.shadow.camera, {
    left: -reach,
    right: reach,
    top: reach,
    bottom: -reach,
    far: 2 * reach + 24,
  }).updateProjectionMatrix();

  renderer.setSize(canvas.width, canvas.height, false);
  renderer.shadowMap.needsUpdate = true;
  renderer.render(scene.add(furniture, figures), camera);
  canvas.getContext("2d")?.drawImage(renderer.domElement, 0, 0);
  disposeTable(furniture.removeFromParent());
  figures.removeFromParent().traverse(free);
}

/** Draws a table on a canvas. Pictures are made one at a time, so that the page stays responsive. */
export function drawSnapshot(
  canvas: HTMLCanvasElement,
  snapshot: Snapshot,
  catalog: ReadonlyMap<string, Prefab>,
): Promise<void> {
  const drawn = queue.then(async () => {
    await new Promise((resolve) => setTimeout(resolve));
    if (!canvas.isConnected) return;
    const prints = await loadPrints(snapshot.pieces);
    render(canvas, snapshot, catalog, prints);
    for (const print of prints.values()) print?.dispose();
  });
  queue = drawn.catch(() => undefined);
  return drawn;
}
