import { t } from "../../language";
import { type Entity, MAX_TEXT_LENGTH } from "../../net";
import { mayChange } from "../../predict/gate";
import { playable } from "../../table/kinds";
import type { Table } from "../../table/table";
import { askForm, askNumber } from "../../widgets/questions";

/** The looks that show an entity's `text`. */
const lettered = ["note", "token"];
/** From this far out on a counter, as a share of its width, a click is on its plus or minus. */
const signs = 0.27;

async function editText(table: Table, entity: Entity, draft = entity.text ?? ""): Promise<void> {
  const field = { class: "input", name: "text", maxLength: MAX_TEXT_LENGTH, defaultValue: draft };
  const long = table.catalog.get(entity.prefab)?.kind === "note";
  const form = await askForm(
    t("Write on “{name}”", { name: table.nameOf(entity) }),
    t("Save"),
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is the control.
    <label class="field">
      <span>{t("Text")}</span>
      {long ? <textarea {...field} rows={7} /> : <input {...field} />}
    </label>,
  );
  if (!form) return;
  const text = String(form.get("text"));
  const result = await table.send({ type: "set", id: entity.id, text });
  // What was typed is not lost to a refusal.
  if (!result.ok && !table.closed.aborted) await editText(table, entity, text);
}

/** Changing what counters, notes and tokens say. */
export function writing(table: Table): void {
  const group = t("Counters and notes");
  const isCounter = playable(table, "counter");
  const hasText = ({ prefab }: Entity) =>
    mayChange(table.sight) && lettered.includes(table.catalog.get(prefab)?.look ?? "");
  const count = (counter: Entity, by: number) =>
    table.sendEach(table.selection.or(counter).filter(isCounter), ({ id }) => ({ type: "count", id, by }));
  const shared = { group, needs: "count", applies: isCounter, repeats: true, order: 10 } as const;
  table.actions.addForPiece(
    { ...shared, name: t("Add one"), icon: "plus", keys: ["+", "="], run: (counter) => count(counter, 1) },
    {
      ...shared,
      name: t("Take one away"),
      icon: { outline: "M5 12h14" },
      keys: ["-"],
      run: (counter) => count(counter, -1),
    },
    {
      ...shared,
      name: t("Set to…"),
      icon: "pencil",
      async run(counter) {
        const field = { label: t("Value"), value: counter.value ?? 0 };
        const value = await askNumber(t("Set “{name}”", { name: table.nameOf(counter) }), t("Set"), field);
        // Unlike `set`, a count works on a locked counter.
        if (value !== undefined) await table.send({ type: "count", id: counter.id, to: value });
      },
    },
    {
      name: t("Write…"),
      needs: "set",
      group,
      icon: "pencil",
      order: 10,
      applies: hasText,
      run: (entity) => editText(table, entity),
    },
  );

  table.pointer.on("click", ({ hit, ctrlKey, shiftKey }) => {
    if (!hit || ctrlKey || shiftKey || table.replica.settings.editMode || !isCounter(hit.piece.entity))
      return;
    const { x } = hit.point.clone().applyMatrix4(hit.piece.matrix.clone().invert());
    if (Math.abs(x) > signs) void count(hit.piece.entity, Math.sign(x));
  });
  table.pointer.on("doubleClick", ({ hit }) => {
    if (hit && hasText(hit.piece.entity)) void editText(table, hit.piece.entity);
  });
  table.actions.hints.push(
    { group, name: t("Count", undefined, "verb"), keys: [t("Click its − or +")] },
    { group, name: t("Write on a note or a token"), keys: [t("Double-click")] },
  );
}
