import { t } from "../../language";
import type { Entity } from "../../net";
import { weldRoot } from "../../predict/grab";
import { weldParts } from "../../table/attach";
import { topmost } from "../../table/remove";
import type { Table } from "../../table/table";
import { Icon, IconButton } from "../../widgets/icon";
import type { Editor } from "./editor";
import { CheckField, Line, Section, SelectField } from "./fields";
import { pickPiece } from "./picker";
import { keeping, reparent } from "./reparent";
import { whyNotUnder } from "./tree";

export function isUniform([x, y, z]: readonly number[]): boolean {
  return Math.max(x, y, z) <= Math.min(x, y, z) * 1.001;
}

export function chooseParent(table: Table, entities: readonly Entity[]): void {
  const moved = topmost(table.replica, entities);
  pickPiece(table, {
    title: t("Choose a parent"),
    whyNot: (parent) => whyNotUnder(table.sight, moved, parent),
    choose: (parent) => reparent(table, moved, parent),
  });
}

function Stretched({ table, parent }: { table: Table; parent: Entity }) {
  const scale = table.replica.world(parent.id)?.scale;
  if (!scale || isUniform(scale)) return null;
  return (
    <aside
      class="note warning row"
      aria-label={t("Non-uniform scale of {name}", { name: table.nameOf(parent) })}
    >
      <Icon shape="alert" />
      <p>
        {t(
          "“{name}” has a non-uniform scale, which distorts its children. Change its Size instead: children do not inherit that.",
          { name: table.nameOf(parent) },
        )}
      </p>
    </aside>
  );
}

export function KeepField() {
  return (
    <SelectField
      label={t("Keep")}
      value={keeping.value}
      options={{ world: t("World transform"), local: t("Local transform") }}
      commit={(value) => {
        keeping.value = value;
      }}
    />
  );
}

/** How a piece hangs on its parent, and its children on it. */
export function ParentSection({ editor, entity }: { editor: Editor; entity: Entity }) {
  const { table } = editor;
  const { id } = entity;
  table.revision.value;
  const parent = table.replica.parentOf(entity);
  const isParent = !table.replica.children(id).next().done;
  const welded = weldRoot(table.sight, entity);
  return (
    <Section title={t("Assembly")}>
      <Line label={t("Parent")}>
        {(field) => (
          <>
            <button
              id={field}
              type="button"
              class="input clip"
              aria-haspopup="dialog"
              aria-label={t("Parent: {name}", { name: parent ? table.nameOf(parent) : t("None") })}
              onClick={() => chooseParent(table, [entity])}
            >
              {parent ? table.nameOf(parent) : t("None")}
            </button>
            {parent && (
              <IconButton
                shape="unlink"
                label={t("Detach")}
                onClick={() => reparent(table, [entity], undefined)}
              />
            )}
          </>
        )}
      </Line>
      {(parent || isParent) && (
        <Stretched
          table={table}
          parent={parent && !(isParent && !isUniform(entity.local.scale)) ? parent : entity}
        />
      )}
      <KeepField />
      {(isParent || entity.weld) && (
        <CheckField
          label={t("Weld")}
          hint={t("Its parts are one body")}
          value={entity.weld === true}
          commit={(on) => (on ? weldParts(table, [entity]) : table.send({ type: "weld", id, on }))}
        />
      )}
      {parent && (
        <CheckField
          label={t("Grabbable")}
          hint={welded ? t("No effect while it is welded") : t("A drag takes it alone")}
          value={entity.metadata?.grabbableWhileParented === true}
          commit={(on) => table.send({ type: "set", id, metadata: { grabbableWhileParented: on || null } })}
        />
      )}
    </Section>
  );
}
