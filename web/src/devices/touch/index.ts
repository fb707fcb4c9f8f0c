import { Vector2 } from "three";
import { t } from "../../language";
import { predictGrab } from "../../predict/grab";
import { afterLongPress } from "../../table/long-press";
import { closeMenu, openPieceMenu } from "../../table/menu";
import type { Spot } from "../../table/pointer";
import type { Table } from "../../table/table";
import { naturalStep, twist } from "../../table/turning";
import { Twist } from "./twisting";

/** CSS pixels that a finger may wander and still be at rest. */
const slop = 10;
/** A finger that misses every piece takes one this many CSS pixels away, nearest first. */
const reaches = [0, 7, 14, 20];

function spotOf({ clientX, clientY, timeStamp }: PointerEvent, x = 0, y = 0): Spot {
  return {
    clientX: clientX + x,
    clientY: clientY + y,
    timeStamp,
    altKey: false,
    shiftKey: false,
    ctrlKey: false,
  };
}

/** The nearest spot under a fingertip that has a button, or a piece to move or to take from. */
function pieceUnder(table: Table, event: PointerEvent): Spot | undefined {
  for (const reach of reaches) {
    for (let n = 0; n < (reach ? 8 : 1); n++) {
      const spot = spotOf(event, reach * Math.cos((n * Math.PI) / 4), reach * Math.sin((n * Math.PI) / 4));
      const { hit, target } = table.pointer.aimAt(spot);
      if (target) return spot;
      const piece = hit?.piece;
      if (piece && (piece.prefab?.kind || !predictGrab(table.sight, piece.entity, true).refusal)) return spot;
    }
  }
  return undefined;
}

/** What one finger is doing. With `menu` it has been held still, and may yet go on to drag. */
interface Stroke {
  does: "press" | "pan" | "menu";
  began: Vector2;
  spot: Spot;
  moved: boolean;
  stopWaiting(): void;
}

/** One finger drags a piece or slides the table, two orbit and zoom or twist a piece, and a long press opens the menu. */
export function touch(table: Table): void {
  const { pointer, camera, stage } = table;
  const fingers = new Map<number, Vector2>();
  let stroke: Stroke | undefined;
  let twisting: Twist | undefined;

  /** A twist for the card or tile between two fingers, or else under the first. */
  const twistOf = (event: PointerEvent): Twist | undefined => {
    const [one, other] = fingers.values();
    const piece = [one.clone().lerp(other, 0.5), one]
      .map(({ x, y }) => pointer.aimAt({ ...spotOf(event), clientX: x, clientY: y }).hit?.piece.entity)
      .find(
        (entity) => entity && naturalStep(table, entity) && !predictGrab(table.sight, entity, false).refusal,
      );
    return piece && new Twist(one, other, (clockwise) => twist(table, piece.id, clockwise));
  };

  const abandon = () => {
    stroke?.stopWaiting();
    stroke = undefined;
    pointer.cancel();
    pointer.leave();
  };

  const down = (event: PointerEvent) => {
    const at = new Vector2(event.clientX, event.clientY);
    // A palm that comes down during a drag must not end it.
    if (stroke?.does === "press" && stroke.moved) return;
    fingers.set(event.pointerId, at);
    twisting = undefined;
    if (fingers.size > 1) {
      abandon();
      if (fingers.size === 2) twisting = twistOf(event);
      return;
    }
    const spot = pointer.tool.peek() ? spotOf(event) : pieceUnder(table, event);
    // A board may be covered in buttons, so a finger that slides from one moves the view.
    const presses = spot && !pointer.aimAt(spot).target;
    const begun: Stroke = {
      does: presses ? "press" : "pan",
      began: at.clone(),
      spot: spot ?? spotOf(event),
      moved: false,
      stopWaiting: afterLongPress(() => {
        if (pointer.tool.peek()) return;
        pointer.cancel();
        const aim = pointer.aimAt(begun.spot);
        if (pointer.altPress(aim)) return abandon();
        begun.does = "menu";
        openPieceMenu(table, aim);
      }),
    };
    stroke = begun;
    if (presses) pointer.press(spot);
  };

  const steer = (finger: Vector2, to: Vector2) => {
    const other = [...fingers.values()].find((each) => each !== finger);
    if (!other) return;
    const [first, second] = [...fingers.values()].map((each) => (each === finger ? to : each));
    if (twisting?.follow(first, second)) return;
    const before = finger.clone().sub(other);
    const after = to.clone().sub(other);
    if (Math.min(before.length(), after.length()) < slop) return;
    camera.orbit((to.x - finger.x) / 2, (to.y - finger.y) / 2);
    camera.zoom(before.length() / after.length(), (to.x + other.x) / 2, (to.y + other.y) / 2);
  };

  const move = (event: PointerEvent) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    const to = new Vector2(event.clientX, event.clientY);
    if (!stroke) steer(finger, to);
    else if (stroke.moved || to.distanceTo(stroke.began) > (stroke.does === "menu" ? 2 * slop : slop)) {
      stroke.moved = true;
      stroke.stopWaiting();
      if (stroke.does === "menu") {
        closeMenu();
        stroke.does = "press";
        pointer.press({ ...stroke.spot, shiftKey: true });
      }
      if (stroke.does === "pan") camera.pan(to.x - finger.x, to.y - finger.y);
      else pointer.move(spotOf(event));
    }
    finger.copy(to);
  };

  const up = (event: PointerEvent) => {
    const known = fingers.delete(event.pointerId);
    if (!known || !stroke) return;
    const { does, moved, spot, stopWaiting } = stroke;
    stroke = undefined;
    stopWaiting();
    if (does === "pan" && !moved) pointer.press(spot);
    if (pointer.busy) pointer.release(moved ? spotOf(event) : { ...spot, timeStamp: event.timeStamp });
    // After a tap the pointer stays, so that the piece's caption can be read.
    if (moved || does !== "press") pointer.leave();
  };

  const options = { signal: table.closed, passive: false };
  const listen = (
    type: `pointer${"down" | "move" | "up" | "cancel"}`,
    handle: (event: PointerEvent) => void,
  ) =>
    stage.canvas.addEventListener(type, (event) => event.pointerType === "touch" && handle(event), options);
  listen("pointerdown", down);
  listen("pointermove", move);
  listen("pointerup", up);
  listen("pointercancel", (event) => {
    const known = fingers.delete(event.pointerId);
    if (known) abandon();
  });
  // The click that would follow could land on the menu that has just opened under the finger.
  stage.canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), options);

  const group = t("Touch");
  table.actions.hints.push(
    { group, name: t("Move a piece, or slide the table"), keys: [t("One finger")] },
    { group, name: t("Orbit and zoom"), keys: [t("Two fingers")] },
    { group, name: t("Turn a tile, or tap a card"), keys: [t("Twist two fingers")] },
    { group, name: t("Open a menu"), keys: [t("Hold")] },
    { group, name: t("Move a whole deck, or select"), keys: [t("Hold, then drag")] },
  );
}
