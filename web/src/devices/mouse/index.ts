import { t } from "../../language";
import { openPieceMenu } from "../../table/menu";
import { slop } from "../../table/pointer";
import type { Table } from "../../table/table";

const left = 1;
const right = 2;
const middle = 4;

/** Drives the pointer and the camera from a mouse or a pen. */
export function mouse(table: Table): void {
  const { pointer, camera, stage } = table;
  const options = { signal: table.closed, passive: false };
  let buttons = 0;
  let last = { x: 0, y: 0 };
  let wandered = 0;

  // A second button comes as a move, so the buttons are compared at every event.
  const follow = (event: PointerEvent) => {
    if (!event.isPrimary || event.pointerType === "touch") return;
    const x = event.clientX - last.x;
    const y = event.clientY - last.y;
    const down = event.type === "pointerdown" || buttons !== 0 ? event.buttons & ~buttons : 0;
    const up = buttons & ~event.buttons;
    wandered = down & right ? 0 : wandered + Math.hypot(x, y);
    if (buttons & right && wandered > slop) camera.orbit(x, y);
    else if (buttons & middle) camera.pan(x, y);
    buttons = (buttons | down) & ~up;
    last = { x: event.clientX, y: event.clientY };

    if (down & left) pointer.press(event);
    else if (up & left) pointer.release(event);
    else pointer.move(event);
    if (!(up & right) || wandered > slop || pointer.busy) return;
    const aim = pointer.aimAt(event);
    if (!pointer.altPress(aim)) openPieceMenu(table, aim);
  };
  const abandon = () => {
    buttons = 0;
    pointer.cancel();
    pointer.leave();
  };

  const { canvas } = stage;
  canvas.addEventListener(
    "pointerdown",
    (event) => {
      canvas.setPointerCapture(event.pointerId);
      follow(event);
    },
    options,
  );
  canvas.addEventListener("pointermove", follow, options);
  canvas.addEventListener("pointerup", follow, options);
  canvas.addEventListener("pointercancel", abandon, options);
  canvas.addEventListener(
    "pointerleave",
    (event) => event.pointerType !== "touch" && pointer.leave(),
    options,
  );
  addEventListener("blur", abandon, options);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  // The middle button would start the browser's own scrolling.
  canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault(), options);
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
      // A pinch on a touchpad comes as small steps with Ctrl.
      const step = Math.max(-0.5, Math.min(0.5, pixels * (event.ctrlKey ? 0.01 : 0.0013)));
      camera.zoom(Math.exp(step), event.clientX, event.clientY);
    },
    options,
  );

  table.actions.hints.push(
    { group: t("Pieces"), name: t("Open its menu"), keys: [t("Right-click")] },
    { group: t("View"), name: t("Orbit"), keys: [t("Right-drag")] },
    { group: t("View"), name: t("Pan"), keys: [t("Middle-drag"), "W A S D"] },
    { group: t("View"), name: t("Zoom"), keys: [t("Wheel")] },
  );
}
