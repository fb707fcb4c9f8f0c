import { computed, signal } from "@preact/signals";
import { MathUtils, Object3D, Vector3 } from "three";
import { TransformControls } from "three/examples/jsm/controls/TransformControls.js";
import type { Aim, Gesture } from "../../table/pointer";
import { isPiece, topmost } from "../../table/remove";
import { type Editor, snapSteps } from "./editor";
import { type Drag, dragPieces, dragZone } from "./gizmo-drag";

/** How far the handles reach, in CSS pixels. */
const reach = 80;
const point = new Vector3();

/** The move, rotate and scale handles of what is selected. The table's pointer drives them. */
export function gizmo(editor: Editor): void {
  const { table } = editor;
  const { stage, pointer, motion, replica } = table;
  const controls = new TransformControls(stage.camera);
  const helper = controls.getHelper();
  const handle = new Object3D();
  controls.setColors("#ff6b61", "#7ddc6f", "#62a5f7", "#ffe08a");
  stage.scene.add(handle, helper);
  controls.addEventListener("axis-changed", () => stage.invalidate());
  const tops = computed(() => topmost(replica, editor.selected.value.filter(isPiece)));
  /** From the press until the host has the last change. */
  const drag = signal<Drag | undefined>(undefined);

  /** Puts the stand-in on the subject, as it is drawn or as the host has it. */
  const place = (exactly: boolean) => {
    const zone = editor.zone.peek();
    const pieces = tops.peek();
    handle.position.set(0, 0, 0);
    handle.quaternion.identity();
    handle.scale.setScalar(1);
    for (let i = 0; i < pieces.length; i++) {
      const world = exactly ? replica.world(pieces[i].id) : motion.world(pieces[i].id);
      if (!world) continue;
      handle.position.addScaledVector(point.fromArray(world.position), 1 / pieces.length);
      if (pieces.length > 1) continue;
      handle.quaternion.fromArray(world.rotation);
      handle.scale.fromArray(pieces[i].local.scale);
    }
    if (zone) handle.position.fromArray(zone.position);
    if (zone?.rotation) handle.quaternion.fromArray(zone.rotation);
  };
  stage.onFrame("follow", () => {
    if (controls.object && !drag.peek()) place(false);
    return false;
  });
  const fit = () => {
    // At size 1 the handles reach 1/7.7 of the height of the window.
    controls.size = (7.7 * reach) / stage.size.y;
  };
  stage.on("resized", fit);
  fit();

  editor.effect(() => {
    const on = editor.snapping.value;
    controls.translationSnap = on ? snapSteps.translate : null;
    controls.rotationSnap = on ? MathUtils.degToRad(snapSteps.rotate) : null;
    controls.scaleSnap = on ? snapSteps.scale : null;
    if (drag.value) return;
    controls.mode = editor.mode.value;
    controls.space = editor.ownAxes.value ? "local" : "world";
    const wanted = editor.open.value && !pointer.tool.value && (tops.value.length > 0 || editor.zone.value);
    if (wanted || controls.object) stage.invalidate();
    if (wanted) controls.attach(handle);
    else controls.detach();
  });

  const castAlong = ({ ray }: Aim) => controls.getRaycaster().ray.copy(ray);
  const hover = (aim: Aim) => {
    castAlong(aim);
    controls.pointerHover(null);
  };
  editor.effect(() => {
    const aim = pointer.aim.value;
    if (aim && controls.object) hover(aim);
  });

  pointer.onPress((aim): Gesture | undefined => {
    if (!controls.object || aim.ctrlKey || aim.shiftKey) return undefined;
    if (!drag.peek()) place(true);
    helper.updateMatrixWorld(true);
    hover(aim);
    if (controls.axis === null) return undefined;
    if (drag.peek()) return {};
    const [zone, pieces] = [editor.zone.peek(), tops.peek()];
    const dragged = zone ? dragZone(editor, zone, handle) : dragPieces(table, pieces, handle, controls.mode);
    const from = handle.scale.clone();
    // The centre handle scales by the pointer's distance from the centre, which starts near zero.
    const even = controls.mode === "scale" && (controls.axis === "XYZ" || pieces.length > 1);
    drag.value = dragged;
    controls.pointerDown(null);
    const finish = (how: "end" | "cancel") => {
      controls.pointerUp(null);
      void dragged[how]().then(() => {
        drag.value = undefined;
      });
    };
    return {
      move(to) {
        castAlong(to);
        controls.pointerMove(null);
        if (even) {
          const factor = 2 ** ((to.clientX - aim.clientX + aim.clientY - to.clientY) / 150);
          const step = controls.scaleSnap ?? 0.001;
          handle.scale.copy(from).multiplyScalar(Math.max(step, Math.round(factor / step) * step));
        }
        dragged.follow();
        stage.invalidate();
      },
      end: () => finish("end"),
      cancel: () => finish("cancel"),
    };
  });
}
