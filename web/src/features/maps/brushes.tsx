// The game master's implements: the fog's brushes, and those that build walls and doors.

import { effect, signal } from "@preact/signals";
import { BoxGeometry, Mesh, MeshBasicMaterial, Plane, RingGeometry, Vector3 } from "three";
import { newGesture } from "../../actions/batches";
import { t } from "../../language";
import { type Entity, type Intent, toLocalPoint, toWorldPoint } from "../../net";
import { isMaster } from "../../predict/permit";
import { pick } from "../../scene/pick";
import { boardAt, isFlat } from "../../table/ground";
import type { Aim, Gesture } from "../../table/pointer";
import type { Table } from "../../table/table";
import { type Implement, openToolbox } from "../../table/toolbox";
import { ownFog } from "./commands";

/** Milliseconds between the parts of a brush's stroke. */
const PACE = 70;

/** The most units along one wall, since all of it is shown once any of it is seen. */
const LONGEST_WALL = 3;

const chosen = signal(t("Reveal"));
const radius = signal(1.5);
const up = new Vector3(0, 1, 0);

/** Where a ray meets a flat piece or the table, past whatever stands there. */
function groundOf({ pieces }: Table, { ray, point }: Aim): Vector3 {
  const hit = pick(pieces.all.values(), ray, (piece) => isFlat(piece) && !piece.prefab?.upright);
  return hit?.point ?? ray.intersectPlane(new Plane(up), new Vector3())?.clampScalar(-500, 500) ?? point;
}

function paint(table: Table, aim: Aim, type: "reveal" | "conceal"): Gesture {
  const gesture = newGesture();
  let [from, sentAt] = [groundOf(table, aim), 0];
  const reach = (aim: Aim) => {
    const to = groundOf(table, aim);
    const stroke = { type, position: from.toArray(), to: to.toArray(), radius: radius.peek() };
    void table.send({ type: "batch", gesture, intents: ownFog(table).map(({ id }) => ({ ...stroke, id })) });
    [from, sentAt] = [to, performance.now()];
  };
  return { move: (aim) => performance.now() - sentAt >= PACE && reach(aim), end: reach };
}

/** Moves a point to the nearest corner or middle of a square of the map under it, unless Alt is down. */
function snapped(table: Table, aim: Aim): Vector3 {
  const point = groundOf(table, aim);
  const board = boardAt(table, point);
  const grid = board?.entity.grid;
  if (grid?.kind !== "square" || !board || aim.altKey) return point;
  const [x, y, z] = toLocalPoint([0, 0, 0], board.world, point.toArray());
  const round = (along: number) => (Math.round((2 * along) / grid.cell) * grid.cell) / 2;
  return point.fromArray(toWorldPoint([0, 0, 0], board.world, [round(x), y, round(z)]));
}

function build(table: Table, aim: Aim, prefab: "partition" | "door", ghost: Mesh): Gesture {
  const [, height, thickness] = table.catalog.get(prefab)?.size ?? [1, 1, 1];
  const from = snapped(table, aim);
  const way = new Vector3();
  const cancel = () => {
    ghost.visible = false;
    table.stage.invalidate();
  };
  return {
    move(aim) {
      way.subVectors(snapped(table, aim), from).setY(0);
      ghost.position.copy(from).addScaledVector(way, 0.5).y += height / 2;
      ghost.quaternion.setFromAxisAngle(up, Math.atan2(-way.z, way.x));
      ghost.scale.set(way.length(), height, thickness);
      ghost.visible = way.length() > 0;
      table.stage.invalidate();
    },
    end() {
      cancel();
      const count = prefab === "door" ? 1 : Math.ceil(way.length() / LONGEST_WALL);
      const parts = Array.from({ length: way.length() < thickness ? 0 : count }, (_, n) => (n + 0.5) / count);
      void table.sendEach(parts, (share) => ({
        type: "spawn",
        prefab,
        position: from
          .clone()
          .addScaledVector(way, share)
          .addScaledVector(up, height / 2)
          .toArray(),
        rotation: ghost.quaternion.toArray(),
        size: [way.length() / count, height, thickness],
        locked: true,
        blocksSight: true,
      }));
    },
    cancel,
  };
}

const wallAt = ({ hit }: Aim): Entity | undefined =>
  hit && (hit.piece.entity.blocksSight || hit.piece.entity.prefab === "doorway")
    ? hit.piece.entity
    : undefined;

function demolish(table: Table, aim: Aim): Gesture {
  const [gesture, asked] = [newGesture(), new Set<string>()];
  const move = (aim: Aim) => {
    const id = wallAt(aim)?.id;
    if (!id || asked.has(id)) return;
    asked.add(id);
    const intents: Intent[] = [
      { type: "lock", id, on: false },
      { type: "delete", id },
    ];
    void table.send({ type: "batch", gesture, intents });
  };
  move(aim);
  return { move };
}

function implementsOf(table: Table, ghost: Mesh): Implement[] {
  const brushes: Implement[] = [
    {
      name: t("Reveal"),
      icon: "eye",
      prompt: t("Drag to reveal"),
      press: (aim) => paint(table, aim, "reveal"),
    },
    {
      name: t("Conceal"),
      icon: { outline: "M7 18a4.5 4.5 0 01-.5-9 5.5 5.5 0 0110.7 1A4 4 0 0117 18z" },
      prompt: t("Drag to bring the fog back. What a figure sees stays open"),
      press: (aim) => paint(table, aim, "conceal"),
    },
  ];
  const builders: Implement[] = [
    {
      name: t("Wall"),
      icon: { outline: "M3 6h18v12H3zM3 12h18M9 6v6M15 12v6" },
      prompt: t("Drag out a wall, which blocks sight"),
      press: (aim) => build(table, aim, "partition", ghost),
    },
    {
      name: t("Door"),
      icon: { outline: "M6 20V4h12v16M3 20h18M14.5 12v.1" },
      prompt: t("Drag out a door, which a click opens"),
      press: (aim) => build(table, aim, "door", ghost),
    },
    {
      name: t("Remove walls"),
      icon: "trash",
      prompt: t("Drag over walls and doors to remove them"),
      hover: (aim) => new Map([wallAt(aim)].flatMap((wall) => (wall ? [[wall.id, "#ff9d8f"]] : []))),
      press: (aim) => demolish(table, aim),
    },
  ];
  return [...(ownFog(table).length > 0 ? brushes : []), ...(isMaster(table.me.peek()) ? builders : [])];
}

const paints = () => chosen.value === t("Reveal") || chosen.value === t("Conceal");

const Size = () =>
  paints() ? (
    <input
      type="range"
      title={t("Size of the brush")}
      aria-label={t("Size of the brush")}
      min={0.5}
      max={6}
      step={0.25}
      value={radius.value}
      onInput={({ currentTarget }) => {
        radius.value = currentTarget.valueAsNumber;
      }}
    />
  ) : null;

/** Takes up one of the implements by name. */
export function takeBrush(table: Table, name: string): void {
  const { stage, pointer } = table;
  const material = new MeshBasicMaterial({
    color: "#f2cf87",
    transparent: true,
    opacity: 0.8,
    depthTest: false,
  });
  const ghost = new Mesh(new BoxGeometry(), material);
  const ring = new Mesh(new RingGeometry(0.96, 1, 48).rotateX(-Math.PI / 2), material);
  ghost.visible = false;
  stage.scene.add(ghost, ring);
  chosen.value = name;
  const stop = effect(() => {
    const aim = pointer.aim.value;
    ring.visible = aim !== undefined && paints();
    ring.scale.setScalar(radius.value);
    if (aim) ring.position.copy(groundOf(table, aim));
    stage.invalidate();
  });
  openToolbox(
    table,
    { name: t("Fog and walls"), implements: implementsOf(table, ghost), chosen, Options: Size },
    () => {
      stop();
      for (const mesh of [ghost, ring]) mesh.removeFromParent().geometry.dispose();
      material.dispose();
      stage.invalidate();
    },
  );
}
