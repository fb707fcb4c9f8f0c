import { OrthographicCamera, Scene } from "three";
import { createLights } from "./furniture";
import { meshOf, type Piece, type Prefab } from "./looks";
import { createRenderer } from "./renderer";

/** In pixels. */
export const thumbnailSize = 144;

function createStudio() {
  const renderer = createRenderer({ antialias: true });
  renderer.setSize(thumbnailSize, thumbnailSize, false);
  const [lamp, glow] = createLights();
  lamp.position.z = 0.9;
  return { renderer, scene: new Scene().add(lamp, glow), camera: new OrthographicCamera() };
}

let studio: ReturnType<typeof createStudio> | undefined;
let queue = Promise.resolve();

function draw(canvas: HTMLCanvasElement, piece: Piece, prefab: Prefab): void {
  if (!studio || studio.renderer.getContext().isContextLost()) studio = createStudio();
  const { renderer, scene, camera } = studio;
  const mesh = meshOf(piece, prefab);
  const { x, y, z } = mesh.scale;
  const half = 0.5 * Math.max(Math.hypot(x, z), mesh.scale.length() * 0.92);
  Object.assign(camera, { left: -half, right: half, top: half, bottom: -half, near: 0, far: 8 * half });
  camera.position.set(0.4, y < 0.3 * Math.max(x, z) ? 1.4 : 0.5, 1).setLength(4 * half);
  camera.lookAt(0, 0, 0);
  camera.updateProjectionMatrix();
  renderer.render(scene.add(mesh), camera);
  mesh.removeFromParent().dispose();
  canvas.getContext("2d")?.drawImage(renderer.domElement, 0, 0);
}

/** Draws a piece on a canvas soon. Pictures are made one at a time, so that the page stays responsive. */
export function drawThumbnail(canvas: HTMLCanvasElement, piece: Piece, prefab: Prefab): void {
  queue = queue
    .then(async () => {
      if (!canvas.isConnected) return;
      await new Promise((resolve) => setTimeout(resolve));
      draw(canvas, piece, prefab);
    })
    .catch(reportError);
}
