import type { ReadonlySignal } from "@preact/signals";
import { Box3, Vector3 } from "three";
import { t } from "../../language";
import type { Aim } from "../../table/pointer";
import type { Table } from "../../table/table";
import { Editor } from "./editor";
import { gizmo } from "./gizmo";
import { guides, zoneBox } from "./guides";
import { Hierarchy } from "./hierarchy";
import { Inspector } from "./inspector";
import { commandsOf, Toolbar } from "./toolbar";
import { tools } from "./tools";
import { TreeModel } from "./tree-model";
import "./editor.css";
import "./hierarchy.css";
import "./inspector.css";

/** CSS pixels of the width that the two panels take. */
const panelPixels = 570;
const cube = new Box3(new Vector3(-0.5, -0.5, -0.5), new Vector3(0.5, 0.5, 0.5));

/** A click selects the very piece that it hits, even a locked one or a part, or else the zone. */
function select(editor: Editor, { hit, ray, ctrlKey, shiftKey }: Aim): void {
  const { selection, replica } = editor.table;
  if (ctrlKey || shiftKey) return;
  if (hit && !hit.piece.entity.scenery) selection.set([hit.piece.entity.id]);
  else {
    const zones = [...replica.zones.values()];
    editor.selectZone(
      zones.find((zone) => ray.clone().applyMatrix4(zoneBox(zone).invert()).intersectsBox(cube))?.id,
    );
  }
}

function addKeys(editor: Editor, model: TreeModel): void {
  const { table, open, zone } = editor;
  const group = t("Editor");
  for (const { name, key, run } of Object.values(commandsOf(editor)).flat()) {
    if (key) table.actions.add({ name, group, keys: [key], applies: () => open.peek(), run });
  }
  table.actions.add({
    name: t("Pick up the selection, to give it a parent"),
    group,
    keys: ["Ctrl+X"],
    applies: () => open.peek() && table.selection.ids.peek().size > 0,
    run: () => {
      editor.panel.value = "hierarchy";
      model.cut();
    },
  });
  table.actions.add({
    name: t("Remove the selected zone"),
    group,
    keys: ["Delete"],
    applies: () => open.peek() && zone.peek() !== undefined,
    run: () => table.send({ type: "unzone", id: zone.peek()?.id ?? "" }),
  });
}

/** Backs away from a view that the player has left as it was, so that the panels hide none of the game. */
function makeRoom({ camera, stage: { size } }: Table): void {
  if (camera.steered || matchMedia("(max-width: 56rem)").matches) return;
  camera.zoom(Math.min(1.6, size.x / (size.x - panelPixels)), size.x / 2, size.y / 2);
}

/** Plugs the editor into a table. It shows while `open` is true. */
export function startEditor(table: Table, open: ReadonlySignal<boolean>): void {
  const editor = new Editor(table, open);
  const model = new TreeModel(editor);
  gizmo(editor);
  guides(editor, tools(editor));
  addKeys(editor, model);
  table.pointer.on("click", (aim) => open.peek() && !table.pointer.tool.peek() && select(editor, aim));
  editor.effect(() => {
    if (!open.value) return;
    makeRoom(table);
    const shown = [
      table.slots.add("banner", () => <Toolbar editor={editor} />, 10),
      table.slots.add("left", () => <Hierarchy editor={editor} model={model} />, 10),
      table.slots.add("right", () => <Inspector editor={editor} />, 60),
    ];
    return () => {
      for (const remove of shown) remove();
      table.pointer.cancel();
      table.selection.clear();
      editor.selectZone(undefined);
    };
  });
}
