import type { ComponentChildren } from "preact";
import { keyName } from "../../actions/actions";
import { sendAsOne } from "../../actions/batches";
import { t } from "../../language";
import type { Entity } from "../../net";
import { duplicate, saveAsPrefab } from "../../table/duplicate";
import { isPiece, removePieces } from "../../table/remove";
import type { Table } from "../../table/table";
import { BothDynamic } from "./both-dynamic";
import type { Editor } from "./editor";
import { ColorField, Section } from "./fields";
import { GridSection } from "./grid-section";
import { join, whyNotJoin } from "./joining";
import { JointButtons } from "./joint-section";
import { LockFields } from "./lock-fields";
import { chooseParent, KeepField } from "./parent-section";
import { PictureSection } from "./picture-section";
import { PieceSections } from "./piece-sections";
import { reparent } from "./reparent";
import { ZoneSections, zoneName } from "./zone-section";

function GroupSections({ table, pieces }: { table: Table; pieces: Entity[] }) {
  const [first, second] = pieces;
  return (
    <>
      <Section title={t("All of them")}>
        <ColorField
          value={pieces.find(({ color }) => color)?.color}
          fallback="#cccccc"
          commit={(color) =>
            sendAsOne(
              table,
              pieces.map(({ id }) => ({ type: "set", id, color })),
            )
          }
        />
        <LockFields table={table} pieces={pieces} />
      </Section>
      <Section title={t("Assembly")}>
        <div class="row">
          <button type="button" class="button grow" onClick={() => chooseParent(table, pieces)}>
            {t("Choose a parent…")}
          </button>
          <button
            type="button"
            class="button"
            disabled={pieces.every(({ parent }) => parent === undefined)}
            onClick={() => reparent(table, pieces, undefined)}
          >
            {t("Detach")}
          </button>
        </div>
        <KeepField />
      </Section>
      {pieces.length === 2 && !whyNotJoin(table, first, second) && (
        <Section title={t("Joints")}>
          <small>
            {t("Join “{first}” to “{second}”.", { first: table.nameOf(first), second: table.nameOf(second) })}
          </small>
          <JointButtons add={(kind) => join(table, kind, first, second)} />
        </Section>
      )}
    </>
  );
}

function DeleteButton({ label, run }: { label: string; run(): unknown }) {
  return (
    <button type="button" class="button danger" onClick={run}>
      {label}
    </button>
  );
}

interface Contents {
  title: string;
  /** Changes with the subject, so that no field carries its text over to the next. */
  key?: string;
  body: ComponentChildren;
  foot?: ComponentChildren;
}

function contentsOf(editor: Editor): Contents {
  const { table } = editor;
  const [zone, selected] = [editor.zone.value, editor.selected.value];
  const pieces = selected.filter(isPiece);
  if (zone) {
    return {
      title: zoneName(zone),
      key: `zone ${zone.id}`,
      body: <ZoneSections table={table} zone={zone} />,
      foot: (
        <DeleteButton label={t("Remove the zone")} run={() => table.send({ type: "unzone", id: zone.id })} />
      ),
    };
  }
  if (pieces.length === 0) {
    const text = selected[0]
      ? selected[0].scenery
        ? t("Scenery comes from the scene file, and cannot be edited, but for its pictures.")
        : t("A player’s avatar cannot be edited.")
      : t("Click a piece, on the table or in the hierarchy. Ctrl+click adds another.");
    const body = (
      <>
        <p class="hint">{text}</p>
        {selected[0]?.scenery && <PictureSection table={table} entity={selected[0]} />}
        {!selected[0] && <GridSection table={table} />}
      </>
    );
    return { title: selected[0] ? table.nameOf(selected[0]) : "", body };
  }
  const one = pieces.length === 1;
  return {
    title: one ? table.nameOf(pieces[0]) : t("{count|# piece|# pieces}", { count: pieces.length }),
    key: one ? `piece ${pieces[0].id}` : "several",
    body: one ? (
      <PieceSections editor={editor} entity={pieces[0]} />
    ) : (
      <GroupSections table={table} pieces={pieces} />
    ),
    foot: (
      <>
        <button type="button" class="button" onClick={() => duplicate(table, pieces)}>
          {t("Duplicate")}
        </button>
        <button type="button" class="button" onClick={() => saveAsPrefab(table, pieces)}>
          {t("Save prefab")}
        </button>
        <DeleteButton
          label={one ? t("Delete") : t("Delete {count}", { count: pieces.length })}
          run={() => removePieces(table, pieces)}
        />
      </>
    ),
  };
}

/** A field with nothing typed into it has nothing of its own to undo, so the keys go to the table. */
function passUndoOn({ actions }: Table, event: KeyboardEvent): void {
  const action = actions.forKey(keyName(event), {});
  if (
    !action ||
    ![t("Undo"), t("Redo")].includes(action.name) ||
    (event.target as Element).matches("[data-edited=true]")
  )
    return;
  event.preventDefault();
  action.run({});
}

/** The fields of what is selected. */
export function Inspector({ editor }: { editor: Editor }) {
  const { title, key, body, foot } = contentsOf(editor);
  return (
    <section
      class="editor-panel inspector panel"
      aria-label={t("Inspector")}
      data-shown={editor.panel.value === "inspector"}
      onKeyDown={(event) => passUndoOn(editor.table, event)}
    >
      <header class="row">
        <h2>{t("Inspector")}</h2>
        <span class="grow clip">{title}</span>
      </header>
      <BothDynamic editor={editor} pieces={editor.selected.value.filter(isPiece)} />
      <div key={key} class="inspector-body">
        {body}
      </div>
      {foot && <footer class="row">{foot}</footer>}
    </section>
  );
}
