import { type Signal, signal, untracked } from "@preact/signals";
import { Line3, Vector3 } from "three";
import { t } from "../../language";
import { type Entity, toLocalPoint, toWorldPoint, type Vec3, type Zone } from "../../net";
import { hoverColor } from "../../scene/family-outline";
import { tablePoint } from "../../scene/pick";
import type { Aim, Tool } from "../../table/pointer";
import { isPiece } from "../../table/remove";
import { toast } from "../../widgets/toasts";
import type { Editor } from "./editor";
import { bestEdge, type Edge, endsOf } from "./hinges";
import { join, whyNotJoin } from "./joining";

/** The lines that a tool shows under the pointer. */
export type Sketch = Signal<[Vector3, Vector3][]>;

interface EditorTool extends Tool {
  sketch?(aim: Aim): [Vector3, Vector3][];
}

const zoneHeight = 2;
/** Units within which a click removes a snap point. */
const snapReach = 0.15;

const pieceAt = ({ hit }: Aim) => (hit && isPiece(hit.piece.entity) ? hit.piece.entity : undefined);
const outline = (...entities: (Entity | undefined)[]) =>
  new Map(entities.flatMap((entity): [string, string][] => (entity ? [[entity.id, hoverColor]] : [])));

function zoneTool(editor: Editor): EditorTool {
  const { table, draft } = editor;
  const corner = ({ ray }: Aim) =>
    tablePoint(ray)
      .toArray()
      .map((x) => editor.snap(x));
  const clear = () => {
    draft.value = undefined;
  };
  const create = async ({ id: _, ...zone }: Zone) => {
    const result = await table.send({ type: "zone", ...zone });
    clear();
    if (!result.ok) return;
    editor.tool.value = undefined;
    editor.selectZone(result.id);
  };
  return {
    prompt: t("Drag a rectangle on the table"),
    press(from) {
      const [x1, , z1] = corner(from);
      const { seat } = table.me.peek();
      return {
        move(to) {
          const [x2, , z2] = corner(to);
          const size: Vec3 = [Math.abs(x2 - x1), zoneHeight, Math.abs(z2 - z1)];
          // It reaches below the felt, so that a flat piece is well inside.
          const position: Vec3 = [(x1 + x2) / 2, zoneHeight / 2 - 0.1, (z1 + z2) / 2];
          draft.value = { id: "", kind: "restricted", position, size, seats: seat ? [seat] : [] };
        },
        end() {
          const zone = draft.peek();
          if (zone?.size.every((edge) => edge >= 0.1)) void create(zone);
          else clear();
        },
        cancel: clear,
      };
    },
  };
}

function snapTool(editor: Editor): EditorTool {
  const { table } = editor;
  const placeOf = ({ hit }: Aim) => {
    if (!hit || !isPiece(hit.piece.entity)) return undefined;
    const { entity, world } = hit.piece;
    const [x, y, z] = toLocalPoint([0, 0, 0], world, hit.point.toArray());
    const position: Vec3 = [editor.snap(x), Number(y.toFixed(3)), editor.snap(z)];
    const inWorld = (local: Vec3) => new Vector3(...toWorldPoint([0, 0, 0], world, local));
    const point = inWorld(position);
    const others = entity.snaps?.filter((snap) => inWorld(snap.position).distanceTo(point) > snapReach) ?? [];
    return {
      entity,
      point,
      snaps: others.length < (entity.snaps?.length ?? 0) ? others : [...others, { position }],
    };
  };
  return {
    prompt: t("Click a piece to add or remove a snap point"),
    hover: (aim) => outline(pieceAt(aim)),
    sketch(aim) {
      const point = placeOf(aim)?.point;
      const arms = [new Vector3(0.2, 0, 0), new Vector3(0, 0, 0.2)];
      return point ? arms.map((arm) => [point.clone().sub(arm), point.clone().add(arm)]) : [];
    },
    press: () => ({
      end(aim) {
        const place = placeOf(aim);
        if (!place)
          return toast({ text: t("A snap point goes on a piece, such as a board."), tone: "warning" });
        table.selection.set([place.entity.id]);
        void table.send({ type: "set", id: place.entity.id, snaps: place.snaps });
      },
    }),
  };
}

function edgeAt({ hit }: Aim): Edge | undefined {
  if (!hit) return undefined;
  const nearest = new Vector3();
  return bestEdge((edge) =>
    new Line3(...endsOf(hit.piece.matrix, edge))
      .closestPointToPoint(hit.point, true, nearest)
      .distanceTo(hit.point),
  );
}

type FirstEnd = Signal<{ entity: Entity; edge: Edge | undefined; point: Vector3 } | undefined>;

function jointTool(editor: Editor, chosen: FirstEnd): EditorTool {
  const { table } = editor;
  const [kind, first] = [editor.jointKind.value, chosen.value];
  const hinge = kind === "hinge";
  const firstPrompt = hinge ? t("Click the edge on which a piece swings") : t("Click the first piece");
  return {
    prompt: first
      ? t("Click the piece to join “{name}” to", { name: table.nameOf(first.entity) })
      : firstPrompt,
    hover: (aim) => outline(first?.entity, pieceAt(aim)),
    sketch(aim) {
      const box = table.pieces.all.get((first?.entity ?? pieceAt(aim))?.id ?? "")?.matrix;
      const edge = hinge && (first ? first.edge : edgeAt(aim));
      const lines = box && edge ? [endsOf(box, edge)] : [];
      return first ? [...lines, [first.point, aim.point]] : lines;
    },
    press: () => ({
      end(aim) {
        const entity = pieceAt(aim);
        if (!entity) return;
        if (!first) {
          chosen.value = { entity, edge: edgeAt(aim), point: aim.point };
          return;
        }
        const refusal = whyNotJoin(table, first.entity, entity);
        if (refusal) return toast({ text: refusal, tone: "warning" });
        editor.tool.value = undefined;
        table.selection.set([first.entity.id]);
        void join(table, kind, first.entity, entity, first.edge);
      },
    }),
  };
}

/** Gives the pointer the tool that the toolbar names, for as long as it does. */
export function tools(editor: Editor): Sketch {
  const { pointer } = editor.table;
  const firstEnd: FirstEnd = signal(undefined);
  const sketch: Sketch = signal([]);
  let mine: EditorTool | undefined;
  editor.effect(() => {
    const name = editor.open.value ? editor.tool.value : undefined;
    if (name !== "joint") firstEnd.value = undefined;
    const next = name && { zone: zoneTool, snap: snapTool, joint: jointTool }[name](editor, firstEnd);
    if (next || pointer.tool.peek() === mine) pointer.tool.value = next;
    mine = next;
  });
  editor.effect(() => {
    const [tool, aim] = [pointer.tool.value, pointer.aim.value];
    // Escape, or another feature, has taken the tool away.
    if (tool !== mine || !editor.open.value) editor.tool.value = undefined;
    const lines = (tool === mine && aim && untracked(() => mine?.sketch?.(aim))) || [];
    if (lines.length + sketch.peek().length > 0) sketch.value = lines;
  });
  return sketch;
}
