import { effect, signal } from "@preact/signals";
import { Vector3 } from "three";
import { t } from "../../language";
import type { Entity } from "../../net";
import { predictGrab } from "../../predict/grab";
import { familyOutline } from "../../scene/family-outline";
import type { Piece } from "../../scene/pieces";
import { Carry } from "../../table/carry";
import { type Aim, type Gesture, isBackdrop } from "../../table/pointer";
import type { Table } from "../../table/table";
import { toast } from "../../widgets/toasts";
import "./box-select.css";

const selectedColor = "#ffd257";
/** Each carried piece looks at every other in each frame, and has a pose of its own to send. */
const mostDragged = 200;

/** What grabs of these entities would take, each once. */
function takeable({ sight }: Table, entities: Entity[], escalate = true): Entity[] {
  const grabs = entities.map((entity) => predictGrab(sight, entity, escalate));
  return [...new Set(grabs.filter(({ refusal }) => !refusal).map(({ target }) => target))];
}

function loose(table: Table, accept: (piece: Piece) => boolean): string[] {
  const pieces = [...table.pieces.all.values()].filter((piece) => !piece.entity.hand && accept(piece));
  return takeable(
    table,
    pieces.map(({ entity }) => entity),
  ).map(({ id }) => id);
}

function between(from: Aim, to: Aim): DOMRect {
  return new DOMRect(from.clientX, from.clientY, to.clientX - from.clientX, to.clientY - from.clientY);
}

function dragGroup(table: Table, { point }: Aim): Gesture {
  const { grips, pointer, selection, pieces } = table;
  let carries: Carry[] | undefined;
  const take = () => {
    const height = ({ id }: Entity) => pieces.all.get(id)?.world.position[1] ?? 0;
    // The lowest is put down first, so that a pile stays a pile.
    const members = takeable(table, selection.entities, false)
      .filter(({ parent }) => parent === undefined || !selection.has(parent))
      .sort((a, b) => height(a) - height(b));
    if (members.length > mostDragged) {
      toast({
        tone: "warning",
        text: t("That is {count} pieces. Drag up to {most} at a time.", {
          count: members.length,
          most: mostDragged,
        }),
      });
      return [];
    }
    const held = grips.together(() => members.flatMap((entity) => grips.grab(entity, false) ?? []));
    return held.map((grip) => pointer.hold(new Carry(table, grip, point, held.length > 1)));
  };
  return {
    move({ ray, timeStamp }) {
      carries ??= take();
      for (const carry of carries) carry.aim(ray, timeStamp);
    },
    end: (aim) => pointer.drop(aim),
    cancel: () =>
      grips.together(() => {
        for (const carry of carries ?? []) carry.cancel();
      }),
  };
}

/** Selecting with a box, a click or a key, and dragging all that is selected. */
export function selecting(table: Table): void {
  const { pointer, selection, stage, replica } = table;
  const box = signal<DOMRect | undefined>(undefined);

  const drawBox = (from: Aim): Gesture => {
    const before = [...selection.ids.peek()];
    const kept = from.ctrlKey || from.shiftKey ? before : [];
    const point = new Vector3();
    return {
      move(to) {
        box.value = between(from, to);
        const { left, right, top, bottom } = box.value;
        const inside = loose(table, ({ world }) => {
          const { x, y, z } = stage.toPage(point.fromArray(world.position));
          return Math.abs(z) <= 1 && x >= left && x <= right && y >= top && y <= bottom;
        });
        selection.set([...kept, ...inside]);
      },
      end() {
        if (!box.peek()) selection.set(kept);
        box.value = undefined;
      },
      cancel() {
        selection.set(before);
        box.value = undefined;
      },
    };
  };
  pointer.onPress((aim) => {
    if (!aim.hit || isBackdrop(table, aim.hit)) return drawBox(aim);
    const { target, refusal } = predictGrab(table.sight, aim.hit.piece.entity, !aim.altKey);
    return !refusal && selection.has(target.id) ? dragGroup(table, aim) : undefined;
  });
  pointer.on("click", ({ hit, ctrlKey, shiftKey, altKey }) => {
    if (!hit || !(ctrlKey || shiftKey) || isBackdrop(table, hit)) return;
    const { entity } = hit.piece;
    // A designer selects the very part that is clicked.
    selection.toggle(
      replica.settings.editMode ? entity.id : predictGrab(table.sight, entity, !altKey).target.id,
    );
  });

  table.slots.add("overlay", () => {
    if (!box.value) return null;
    const { left, top, right, bottom } = box.value;
    const style = {
      left: `${left}px`,
      top: `${top}px`,
      width: `${right - left}px`,
      height: `${bottom - top}px`,
    };
    return <div class="selection-box" style={style} />;
  });
  const stop = effect(() => {
    table.revision.value;
    const colors = selection.entities.flatMap((entity) => [...familyOutline(replica, entity, selectedColor)]);
    table.outlines.set("selected", new Map(colors));
  });
  table.closed.addEventListener("abort", stop);

  const group = t("Selection");
  table.actions.hints.push(
    { group, name: t("Select with a box"), keys: [t("Drag the table")] },
    { group, name: t("Add or remove a piece"), keys: [t("Ctrl+Click")] },
  );
  table.actions.add(
    {
      name: t("Select or deselect"),
      label: ({ entity }) => (entity && selection.has(entity.id) ? t("Deselect") : t("Select")),
      group,
      icon: { outline: "M4 8V4h4M11 4h2M16 4h4v4M20 11v2M20 16v4h-4M13 20h-2M8 20H4v-4M4 13v-2" },
      keys: ["X"],
      menu: "piece",
      order: 45,
      applies: ({ entity }) => entity !== undefined && !entity.scenery && !entity.hand,
      run({ entity, key }) {
        // In edit mode a key's subject is the selection, but this one is about what is pointed at.
        const pointed = key && replica.settings.editMode ? pointer.aim.peek()?.hit?.piece.entity : undefined;
        const chosen = pointed && !pointed.scenery ? pointed : entity;
        if (chosen) selection.toggle(chosen.id);
      },
    },
    { name: t("Select all"), group, keys: ["Ctrl+A"], run: () => selection.set(loose(table, () => true)) },
    {
      name: t("Select nothing"),
      group,
      keys: ["Escape"],
      applies: () => selection.ids.peek().size > 0 && !pointer.busy && !pointer.tool.peek(),
      run: () => selection.clear(),
    },
  );
}
