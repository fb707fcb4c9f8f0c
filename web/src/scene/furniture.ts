import { DirectionalLight, HemisphereLight, type Object3D } from "three";
import { DEFAULT_TABLE_DEPTH, DEFAULT_TABLE_WIDTH, type Settings } from "../net";
import { Backdrop, darkness } from "./backdrop";
import { disposeTable, TABLE_HEIGHT, tableLook } from "./looks";
import type { World } from "./world";

/** Along X and Z. */
export function tableSize({ table }: Settings): [number, number] {
  return table.size ?? [DEFAULT_TABLE_WIDTH, DEFAULT_TABLE_DEPTH];
}

/** A warm lamp, high enough that a lifted piece's shadow shows where it is, and the room's glow. */
export function createLights(): [DirectionalLight, HemisphereLight] {
  const lamp = new DirectionalLight("#fff6ea", 2.2);
  lamp.position.set(-0.42, 1, 0.22);
  return [lamp, new HemisphereLight("#f4f6ff", "#9a8872", 1.45)];
}

/** Keeps the table, its lights and the room around it in step with the room's settings. */
export function furniture({ stage, replica, closed }: World & { readonly closed: AbortSignal }): void {
  const [lamp, glow] = createLights();
  lamp.castShadow = true;
  lamp.shadow.intensity = 0.85;
  stage.scene.add(lamp, glow);
  const darken = () => stage.renderer.setClearColor(darkness);
  darken();
  // This is the one setting that three.js forgets with a lost context.
  stage.canvas.addEventListener("webglcontextrestored", darken);

  const fitShadow = () => {
    const { shadow } = lamp;
    const { shadowSize } = stage.quality.drawing.peek();
    shadow.radius = shadowSize / 640;
    shadow.normalBias = (4 * shadow.camera.right) / shadowSize;
    if (shadow.mapSize.x === shadowSize) return;
    shadow.mapSize.setScalar(shadowSize);
    shadow.map?.depthTexture?.dispose();
    shadow.map?.dispose();
    shadow.map = null;
  };
  closed.addEventListener("abort", stage.quality.drawing.subscribe(fitShadow));

  let shown: { key: string; table: Object3D; backdrop: Backdrop } | undefined;
  const update = () => {
    const key = JSON.stringify(replica.settings.table);
    if (shown?.key === key) return;
    if (shown) {
      disposeTable(shown.table.removeFromParent());
      shown.backdrop.free();
    }
    const [width, depth] = tableSize(replica.settings);
    const table = tableLook({ ...replica.settings.table, size: [width, depth] });
    const backdrop = new Backdrop(width, depth, -TABLE_HEIGHT);
    backdrop.name = "backdrop";
    shown = { key, table, backdrop };
    stage.scene.add(table, backdrop);

    const half = Math.hypot(width, depth) / 2 + 1;
    lamp.position.setLength(half + 20);
    Object.assign(lamp.shadow.camera, {
      left: -half,
      right: half,
      top: half,
      bottom: -half,
      far: 2 * half + 24,
    });
    lamp.shadow.camera.updateProjectionMatrix();
    fitShadow();
    lamp.shadow.bias = -0.0002;
    stage.invalidate(true);
  };
  replica.on("settingsChanged", update);
  update();
}
