// The only part of the tools for scripts' authors that every visit loads.

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { t } from "../../language";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import { addConsole } from "./console";
import { EDITOR_TAB, type Wanted } from "./wanted";

const icon = { outline: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14" };

/** Gives owners an editor for scripts in edit mode, and a console whose errors lead to it in any mode. */
export function scriptEditor(table: Table): void {
  const owner = table.watch(() => table.me.value.role === "owner");
  const editing = table.watch(() => owner.value && table.settings.value.editMode === true);
  const wanted = signal<Wanted | undefined>(undefined);
  const Editor = signal<ComponentType | undefined>(undefined);
  const open = (next: Wanted) => {
    wanted.value = next;
    table.side.open(EDITOR_TAB);
  };
  const View = () => {
    if (Editor.value) return <Editor.value />;
    void table.load(
      t("The script editor"),
      () => import("./editor"),
      ({ editorFor }) => {
        Editor.value = editorFor(table, wanted);
      },
    );
    return <div class="spinner" />;
  };
  const offered = table.watch(() => editing.value || (owner.value && wanted.value !== undefined));
  table.side.add({ name: EDITOR_TAB, icon, order: 95, wide: true, View, offered });
  addConsole(table, open);

  const openFor = (piece: string | undefined) => open({ script: piece ? { piece } : {} });
  table.actions.addForPiece({
    name: t("Edit its script…"),
    group: t("Editor"),
    icon,
    screenOnly: true,
    applies: () => editing.value,
    run: ({ id }) => openFor(id),
  });
  table.slots.add(
    "tools",
    () =>
      editing.value ? (
        <button type="button" class="button" onClick={() => openFor(table.selection.entities[0]?.id)}>
          <Icon shape={icon} />
          <span class="roomy">{t("Script")}</span>
        </button>
      ) : null,
    16,
  );
}
