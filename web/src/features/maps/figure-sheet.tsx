import { t } from "../../language";
import { type Entity, type Intent, MAX_MARKS, MAX_SIGHT } from "../../net";
import { isMaster } from "../../predict/permit";
import type { Table } from "../../table/table";
import { askForm } from "../../widgets/questions";
import { MARKS, markColor, markLabel } from "./marks";
import "./figure-sheet.css";

/** Characters of notes that fit into an intent in any script. */
const LONGEST_NOTES = 4000;

function Amount(props: {
  label: string;
  name: string;
  value?: number;
  min?: number;
  max?: number;
  step?: "any";
}) {
  const { label, value, ...input } = props;
  return (
    <label class="field grow">
      <span>{label}</span>
      <input class="input" type="number" defaultValue={String(value ?? "")} {...input} />
    </label>
  );
}

/** Asks for a figure's health, marks, initiative and sight, and sends what has changed. */
export async function editFigure(table: Table, entity: Entity): Promise<void> {
  const { id, health, marks = [], sight } = entity;
  const initiative = [...table.replica.records("initiative").values()].find(
    ({ piece }) => piece === id,
  )?.value;
  const master = isMaster(table.me.peek());
  const form = await askForm(
    table.nameOf(entity),
    t("Save"),
    <>
      <div class="row">
        <Amount label={t("Health")} name="now" value={health?.now} min={-1e6} max={1e6} />
        <Amount label={t("Out of")} name="max" value={health?.max} min={0} max={1e6} />
      </div>
      <div class="row">
        <Amount label={t("Initiative")} name="initiative" value={initiative} step="any" />
        {master && (
          <Amount label={t("Sight in fog")} name="sight" value={sight} min={0} max={MAX_SIGHT} step="any" />
        )}
      </div>
      <fieldset class="marks">
        <legend>{t("Marks")}</legend>
        {[...new Set([...Object.keys(MARKS), ...marks])].map((mark) => (
          <label key={mark} style={{ "--mark": markColor(mark) }}>
            <input
              class="unseen"
              type="checkbox"
              name="mark"
              value={mark}
              defaultChecked={marks.includes(mark)}
            />
            {markLabel(mark)}
          </label>
        ))}
      </fieldset>
      {!table.stage.renderer.xr.isPresenting && (
        <input
          class="input"
          name="mark"
          maxLength={30}
          placeholder={t("Another mark")}
          aria-label={t("Another mark")}
        />
      )}
    </>,
  );
  if (!form) return;
  const number = (name: string) => (form.get(name) ? Number(form.get(name)) : undefined);
  const max = number("max") ?? number("now");
  const wanted = {
    health: max && max > 0 ? { now: number("now") ?? max, max } : null,
    marks: [...new Set(form.getAll("mark").map((mark) => String(mark).trim()))]
      .filter(Boolean)
      .slice(0, MAX_MARKS),
  };
  const changes: Intent[] = [];
  if (JSON.stringify(wanted.health) !== JSON.stringify(health ?? null))
    changes.push({ type: "vitals", id, health: wanted.health });
  if (String(wanted.marks) !== String(marks)) changes.push({ type: "vitals", id, marks: wanted.marks });
  if (master && number("sight") !== sight) changes.push({ type: "set", id, sight: number("sight") ?? 0 });
  await table.sendEach(changes, (change) => change);
  if (number("initiative") !== initiative)
    await table.send({ type: "initiative", id, value: number("initiative") ?? null });
}

/** Asks for the notes on a piece that only the game master reads. */
export async function editNotes(table: Table, entity: Entity): Promise<void> {
  const { id, gmNotes = "" } = entity;
  const form = await askForm(
    table.nameOf(entity),
    t("Save"),
    <label class="field">
      <span>{t("Notes that only you read")}</span>
      <textarea
        class="input master-notes"
        name="text"
        maxLength={LONGEST_NOTES}
        defaultValue={gmNotes}
        data-default
      />
    </label>,
  );
  const text = String(form?.get("text") ?? gmNotes);
  if (text !== gmNotes) await table.send({ type: "annotate", id, text });
}
