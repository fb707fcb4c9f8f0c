import { Vector3 } from "three";
import { t } from "../../language";
import { tableSize } from "../../scene/furniture";
import type { Piece } from "../../scene/pieces";
import { openPieceMenu } from "../../table/menu";
import type { Spot } from "../../table/pointer";
import { snapNear } from "../../table/receiver";
import type { Table } from "../../table/table";

const up = new Vector3(0, 1, 0);
const ways: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** Units that an arrow moves a piece where there are no snap points, and with Shift. */
const [stride, fineStride] = [0.5, 0.1];
/** CSS pixels from the window's edge at which the view follows the focus. */
const margin = 40;

const placeOf = ({ world }: Piece) => new Vector3(world.position[0], 0, world.position[2]);

/** The piece that lies nearest in a direction, where one to the side counts as farther away. */
export function nextAlong(pieces: Piece[], from: Vector3, way: Vector3): Piece | undefined {
  let best: { piece: Piece; cost: number } | undefined;
  for (const piece of pieces) {
    const offset = placeOf(piece).sub(from).setY(0);
    const ahead = offset.dot(way);
    const cost = ahead + 3 * offset.addScaledVector(way, -ahead).length();
    if (ahead > 0.05 && (!best || cost < best.cost)) best = { piece, cost };
  }
  return best?.piece;
}

/** One step from a place: to the next snap point that lies that way, or else by a stride. */
function stepFrom(table: Table, from: Vector3, way: Vector3): Vector3 {
  const snapped = snapNear(table, from.toArray()) !== undefined;
  for (let far = fineStride; far < (snapped ? 2.5 : stride); far += fineStride) {
    const snap = snapNear(table, from.clone().addScaledVector(way, far).toArray());
    if (!snap) {
      if (far > 1.2) return from.clone().addScaledVector(way, far);
    } else if (new Vector3(...snap).sub(from).dot(way) > fineStride) return new Vector3(...snap);
  }
  return from.clone().addScaledVector(way, stride);
}

/** Drives the pointer from the keyboard: a focus that moves among the pieces, picks one up and carries it. */
export function pieceFocus(table: Table): void {
  const { pointer, camera, stage, pieces } = table;
  const still = { clientX: 0, clientY: 0, altKey: false, shiftKey: false, ctrlKey: false };
  const spot = (point: Vector3, piece?: string): Spot => ({ ...still, timeStamp: 0, at: { point, piece } });
  const here = () => pointer.aim.peek()?.point.clone() ?? camera.centre.clone();
  const carrying = () => pointer.busy || pointer.carries.peek().length > 0;
  const facing = () => (Math.round(camera.yaw / (Math.PI / 2)) * Math.PI) / 2;
  const focusable = () => [...pieces.all.values()].filter(({ entity }) => !entity.scenery && !entity.hand);

  const go = (point: Vector3, piece?: string) => {
    const { clientX: x, clientY: y } = pointer.move(spot(point, piece));
    const beyond = (at: number, size: number) => (at < margin || at > size - margin ? size / 2 - at : 0);
    const [right, down] = [beyond(x, stage.size.x), beyond(y, stage.size.y)];
    if (right || down) camera.pan(right / 2, down / 2);
    stage.element.focus();
  };
  const focus = (piece: Piece | undefined) => piece && go(placeOf(piece), piece.entity.id);

  const arrow = (key: string) => {
    const [x, z] = ways[key.replace("Shift+", "")];
    const way = new Vector3(x, 0, z).applyAxisAngle(up, facing());
    const fine = key.startsWith("Shift+");
    if (!fine && !carrying()) {
      // A board's middle would catch the focus on its way across; the brackets reach it.
      const small = focusable().filter(({ entity, radius }) => !entity.locked || radius < 2);
      return focus(nextAlong(small, here(), way));
    }
    const [width, depth] = tableSize(table.replica.settings);
    const corner = new Vector3(width / 2, 0, depth / 2);
    const to = fine
      ? here().addScaledVector(way, carrying() ? fineStride : stride)
      : stepFrom(table, here(), way);
    go(to.clamp(corner.clone().negate(), corner));
  };

  const inOrder = (by: number) => {
    const rows = focusable().map((piece) => ({ piece, at: placeOf(piece).applyAxisAngle(up, -facing()) }));
    rows.sort((a, b) => Math.round(b.at.z * 2) - Math.round(a.at.z * 2) || a.at.x - b.at.x);
    const now = rows.findIndex(({ piece }) => piece === pointer.aim.peek()?.hit?.piece);
    focus(rows.at((now < 0 ? Math.min(by, 0) : now + by) % rows.length)?.piece);
  };

  const enter = (whole: boolean) => {
    const at = pointer.aim.peek()?.at;
    if (!at) return;
    const pressed = { ...spot(here(), at.piece), shiftKey: whole };
    if (!pointer.busy) {
      const choosing = pointer.tool.peek() ?? pointer.aim.peek()?.target;
      pointer.press(pressed);
      if (!choosing) return go(here());
    }
    const [carry] = pointer.carries.peek();
    pointer.release({ ...pressed, timeStamp: Number.POSITIVE_INFINITY });
    if (carry) go(here(), carry.grip.target);
  };

  Object.assign(stage.element, {
    tabIndex: 0,
    role: "application",
    ariaLabel: t("The table. Arrows choose a piece, Enter picks it up, and M opens its menu."),
  });
  stage.element.style.outline = "none";
  stage.element.addEventListener("keyup", ({ key }) => key === "Tab" && !pointer.aim.peek() && inOrder(1));

  const group = t("Without a mouse");
  const arrows = Object.keys(ways);
  table.actions.add(
    {
      name: t("Choose a piece, or move it"),
      group,
      keys: arrows,
      keysAs: ["← ↑ ↓ →"],
      repeats: true,
      run: ({ key = "" }) => arrow(key),
    },
    {
      name: t("Point anywhere, or move finely"),
      group,
      keys: arrows.map((key) => `Shift+${key}`),
      keysAs: ["Shift+← ↑ ↓ →"],
      repeats: true,
      run: ({ key = "" }) => arrow(key),
    },
    {
      name: t("Previous or next piece"),
      group,
      keys: ["[", "]"],
      repeats: true,
      applies: () => !carrying(),
      run: ({ key }) => inOrder(key === "[" ? -1 : 1),
    },
    ...[false, true].map((whole) => ({
      name: whole ? t("Pick up a whole deck or stack") : t("Pick up, or put down"),
      group,
      keys: [whole ? "Shift+Enter" : "Enter"],
      applies: () => {
        const aim = pointer.aim.peek();
        return aim?.at !== undefined && (carrying() || (aim.hit ?? aim.target) !== undefined);
      },
      run: () => enter(whole),
    })),
    {
      name: t("Open the menu"),
      group,
      keys: ["M", "Shift+F10", "ContextMenu"],
      keysAs: ["M", "Shift+F10"],
      applies: () => !carrying() && !pointer.shown.peek(),
      run: () => openPieceMenu(table, pointer.aim.peek() ?? pointer.aimAt(spot(here()))),
    },
  );
}
