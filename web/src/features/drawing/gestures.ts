// What a press and a drag do with each pen.
import { Plane, Vector3 } from "three";
import { newGesture, sendAsOne } from "../../actions/batches";
import { type Drawing, MAX_SKETCH_POINTS, type SketchShape, toLocalPoint, type Vec3 } from "../../net";
import { isMaster } from "../../predict/permit";
import { pick } from "../../scene/pick";
import type { Piece } from "../../scene/pieces";
import { edgesOf, gridAt, isFlat } from "../../table/ground";
import type { Aim, Gesture } from "../../table/pointer";
import type { Table } from "../../table/table";
import { toast } from "../../widgets/toasts";
import { isTemplate, PEN_WIDTH } from "./figure";
import { sketchesOf } from "./sketches";

/** Milliseconds between reports of a sketch in the making. */
const PACE = 80;

/** Points in one sketch that fit into an intent, and in all the sketches of one stroke. */
const [PART, LONGEST] = [Math.min(MAX_SKETCH_POINTS, 400), 4000];

/** Units within which the farthest point of a stroke stays, where a ray runs to the horizon. */
const FARTHEST = 500;

export type Style = Pick<Drawing, "color" | "seats">;

/** Whether a piece is flat, and has its face up if it can hide that. */
function takesInk(piece: Piece): boolean {
  const { entity, prefab, world } = piece;
  const [x, , z] = world.rotation;
  const hides = prefab?.kind === "card" || entity.hideWhenFaceDown;
  const surface = isFlat(piece) && !prefab?.upright && prefab?.kind !== "deck" && entity.prefab !== "base";
  return surface && !entity.hand && (!hides || 1 - 2 * (x * x + z * z) > 0.5);
}

/** The level plane on which a sketch begins: the top of a flat piece, or the table. */
export class Surface {
  readonly piece: Piece | undefined;
  readonly start: Vector3;
  /** How many of its own units a piece's ink is wide: less on what is small. */
  readonly fineness: number;
  private readonly plane: Plane;

  constructor(table: Table, aim: Aim) {
    const hit = pick(table.pieces.all.values(), aim.ray, takesInk);
    this.piece = hit?.piece;
    this.plane = new Plane(new Vector3(0, 1, 0), -(hit?.point.y ?? 0));
    this.start = this.pointOf(aim);
    const [x, , z] = this.piece ? edgesOf(this.piece) : [Infinity, 0, Infinity];
    this.fineness = Math.min(1, Math.max(0.25, Math.min(x, z) / 8)) / (this.piece?.world.scale[0] ?? 1);
  }

  pointOf({ ray, point }: Aim): Vector3 {
    return (ray.intersectPlane(this.plane, new Vector3()) ?? point.clone()).clampScalar(-FARTHEST, FARTHEST);
  }

  local(point: Vector3): Vec3 {
    const local = this.piece ? toLocalPoint([0, 0, 0], this.piece.world, point.toArray()) : point.toArray();
    return local.map((along) => Math.round(along * 1000) / 1000) as Vec3;
  }
}

let strokes = 0;

/** Draws freehand, or from the press to the pointer: a line, or a shape. */
export function draw(table: Table, aim: Aim, style: Style, form: SketchShape | "free" | "line"): Gesture {
  const { client, me } = table;
  const [sketches, surface] = [sketchesOf(table), new Surface(table, aim)];
  const shape = form === "free" || form === "line" ? undefined : form;
  const base = { ...style, shape, parent: surface.piece?.entity.id, width: PEN_WIDTH * surface.fineness };
  const cell = isTemplate(shape) ? gridAt(table, surface.start)?.cell : undefined;
  const points = [surface.local(surface.start)];
  let [last, stroke, told, toldAt] = [surface.start, ++strokes, 0, 0];

  const tell = () => {
    if (performance.now() - toldAt < PACE || client.state !== "connected") return;
    if (form !== "free") [stroke, told] = [++strokes, 0];
    void client.send({ type: "trace", ...base, stroke, points: points.slice(told).slice(-PART) });
    [told, toldAt] = [points.length - 1, performance.now()];
  };
  const gesture: Gesture = {
    move(aim) {
      const point = surface.pointOf(aim);
      if (
        point.distanceTo(last) < (PEN_WIDTH / 2) * Math.min(1, surface.fineness) ||
        points.length >= LONGEST
      )
        return;
      last = point.clone();
      const reach = point.sub(surface.start);
      if (cell) reach.setLength(Math.max(1, Math.round(reach.length() / cell)) * cell);
      points[form === "free" ? points.length : 1] = surface.local(reach.add(surface.start));
      sketches.draft(gesture, { ...base, id: "", seat: me.peek().seat, points: [...points] });
      tell();
    },
    async end() {
      if (form !== "free" && points.length < 2) return;
      const parts = [];
      for (let at = 0; at === 0 || at < points.length - 1; at += PART - 1)
        parts.push({ type: "sketch" as const, ...base, points: points.slice(at, at + PART) });
      const result = await sendAsOne(client, parts);
      if (result?.ok === false) toast({ text: result.message, tone: "warning" });
      sketches.draft(gesture);
    },
    cancel: () => sketches.draft(gesture),
  };
  return gesture;
}

/** Erases the sketches that the pointer passes over, as one step, if they are this player's to erase. */
export function erase(table: Table, aim: Aim): Gesture {
  const [{ kept }, surface, gesture] = [sketchesOf(table), new Surface(table, aim), newGesture()];
  const asked = new Set<string>();
  const reach = Math.min(0.5, 0.008 * aim.ray.origin.distanceTo(surface.start));
  let last = surface.start;
  const rub = (aim: Aim) => {
    const point = surface.pointOf(aim);
    const steps = Math.min(20, Math.ceil(point.distanceTo(last) / reach));
    const found = Array.from({ length: steps + 1 }, (_, n) =>
      kept.near(point.clone().lerp(last, n / (steps || 1)), reach),
    );
    last = point;
    for (const { id, own } of found.flat()) {
      if (asked.has(id) || !(own || isMaster(table.me.peek()))) continue;
      asked.add(id);
      void table.send({ type: "batch", gesture, intents: [{ type: "unsketch", id }] });
    }
  };
  rub(aim);
  return { move: rub };
}
