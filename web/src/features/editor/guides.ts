import {
  BufferAttribute,
  BufferGeometry,
  Color,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Quaternion,
  Vector3,
} from "three";
import { identity, type Joint, type Snap, toWorldPoint, type Zone } from "../../net";
import { anchorOf, axisOf } from "../../scene/joints";
import type { Piece } from "../../scene/pieces";
import { seatColor } from "../../scene/seats";
import type { Editor } from "./editor";
import { edgeNames, endsOf } from "./hinges";
import type { Sketch } from "./tools";

const chosenColor = "#ffd257";
const snapColor = "#59d8ff";
/** A selection larger than this gets no guides. */
const mostGuided = 200;

/** Coloured lines, collected for one draw call. */
class Lines {
  readonly points: number[] = [];
  readonly colors: number[] = [];

  line(from: Vector3, to: Vector3, color: string): void {
    const { r, g, b } = new Color(color);
    this.points.push(...from, ...to);
    this.colors.push(r, g, b, r, g, b);
  }

  /** Sweeps `arm` about `axis`, between two angles in degrees. */
  arc(
    centre: Vector3,
    axis: Vector3,
    arm: Vector3,
    [low, high]: readonly number[],
    color: string,
  ): Vector3[] {
    const points = Array.from({ length: 25 }, (_, n) =>
      arm
        .clone()
        .applyAxisAngle(axis, ((low + ((high - low) * n) / 24) * Math.PI) / 180)
        .add(centre),
    );
    for (let n = 1; n < points.length; n++) this.line(points[n - 1], points[n], color);
    return points;
  }
}

export function zoneBox({ position, rotation, size }: Zone): Matrix4 {
  const turn = new Quaternion().fromArray(rotation ?? [0, 0, 0, 1]);
  return new Matrix4().compose(new Vector3(...position), turn, new Vector3(...size));
}

function drawSnaps(lines: Lines, snaps: Snap[] = [], world = identity()): void {
  const up = new Vector3(0, 1, 0);
  for (const { position, radius } of snaps) {
    const centre = new Vector3(...toWorldPoint([0, 0, 0], world, position));
    lines.arc(centre, up, new Vector3(radius || 0.5, 0, 0), [0, 360], snapColor);
    lines.arc(centre, up, new Vector3(0.05, 0, 0), [0, 360], snapColor);
  }
}

/** Shows a joint through its pieces, and the range in which a hinge swings its second. */
function drawJoint(lines: Lines, joint: Joint, a: Piece, b: Piece): void {
  const anchor = anchorOf(joint, 0, a, new Vector3());
  const other = anchorOf(joint, 1, b, new Vector3());
  const centre = new Vector3(...b.world.position);
  lines.line(anchor, other, chosenColor);
  if (joint.kind !== "hinge" || !joint.frames) {
    lines.line(new Vector3(...a.world.position), anchor, chosenColor);
    lines.line(other, centre, chosenColor);
    return;
  }
  const axis = axisOf(joint, a, new Vector3());
  const [first, second] = [a, b].map(({ world }, end) =>
    new Quaternion(...world.rotation).multiply(
      new Quaternion().fromArray(joint.frames?.[end].rotation ?? []),
    ),
  );
  // Turned back to where it stood when the joint was made, which is where the limits count from.
  const arm = centre.sub(other).applyQuaternion(second.invert()).applyQuaternion(first).projectOnPlane(axis);
  const rim = lines.arc(anchor, axis, arm, joint.limits ?? [0, 360], chosenColor);
  if (joint.limits) for (const end of [rim[0], rim[24]]) lines.line(anchor, end, chosenColor);
  lines.line(
    anchor.clone().addScaledVector(axis, -b.radius),
    anchor.addScaledVector(axis, b.radius),
    chosenColor,
  );
}

/** Lines that only a designer sees: every zone's box, the selection's joints and snap points, and a tool's sketch. */
export function guides(editor: Editor, sketch: Sketch): void {
  const { stage, replica, pieces, motion, selection, revision } = editor.table;
  const material = new LineBasicMaterial({
    vertexColors: true,
    depthTest: false,
    transparent: true,
    toneMapped: false,
  });
  const mesh = new LineSegments(new BufferGeometry(), material);
  Object.assign(mesh, { renderOrder: 3, frustumCulled: false, visible: false });
  stage.scene.add(mesh);
  let stale = true;

  const draw = (lines: Lines) => {
    const [draft, chosen] = [editor.draft.peek(), editor.zone.peek()];
    const zones = [...replica.zones.values()].filter((zone) => zone.id !== draft?.id);
    for (const zone of draft ? [...zones, draft] : zones) {
      const color = zone === draft || zone === chosen ? chosenColor : seatColor(zone.seats?.[0]);
      const box = zoneBox(zone);
      for (const edge of edgeNames) lines.line(...endsOf(box, edge), color);
    }
    const ids = selection.ids.peek().size > mostGuided ? new Set<string>() : selection.ids.peek();
    const everySnap = editor.tool.peek() === "snap";
    if (everySnap) drawSnaps(lines, replica.settings.snaps);
    for (const id of everySnap ? pieces.all.keys() : ids) {
      const piece = pieces.all.get(id);
      if (piece) drawSnaps(lines, piece.entity.snaps, piece.world);
    }
    for (const joint of replica.joints.values()) {
      const [a, b] = [pieces.all.get(joint.a), pieces.all.get(joint.b)];
      if (a && b && (ids.has(joint.a) || ids.has(joint.b))) drawJoint(lines, joint, a, b);
    }
    for (const [from, to] of sketch.peek()) lines.line(from, to, "#ffffff");
  };
  editor.effect(() => {
    if (editor.open.value)
      for (const input of [revision, selection.ids, editor.zone, editor.draft, editor.tool, sketch])
        input.value;
    stale = true;
    stage.wake();
  });
  stage.onFrame("follow", () => {
    const moved = mesh.visible && motion.changedCount > 0 && selection.ids.peek().size > 0;
    if (!stale && !moved) return false;
    const lines = new Lines();
    if (editor.open.peek()) draw(lines);
    const changed = mesh.visible || lines.points.length > 0;
    mesh.visible = lines.points.length > 0;
    mesh.geometry.dispose();
    mesh.geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(new Float32Array(lines.points), 3))
      .setAttribute("color", new BufferAttribute(new Float32Array(lines.colors), 3));
    stale = false;
    return changed;
  });
}
