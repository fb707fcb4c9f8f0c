import { useSignal } from "@preact/signals";
import { t } from "../../language";
import type { RowChange, SheetChoice, SheetUpdate } from "../../net";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import "./importing.css";

/** The choice that adds a sheet beside any of its name. */
export const NEW_DECK = "new";

const cards = (count: number) => t("{count|# card|# cards}", { count });

function summaryOf({ added, changed, removed, related }: SheetUpdate): string {
  const summary = [
    added > 0 && t("{added|# card|# cards} added", { added }),
    changed > 0 && t("{changed|# card|# cards} changed", { changed }),
    removed > 0 && t("{removed|# card|# cards} removed", { removed }),
  ]
    .filter(Boolean)
    .join(", ");
  if (related) return summary ? `${summary}.` : t("No card has changed.");
  return t("It has little in common with this file: {summary}.", { summary });
}

function changeOf({ before, after, fields = [] }: RowChange): string {
  if (before === 0) return t("added ({count})", { count: after });
  if (after === 0) return t("removed ({count})", { count: before });
  const count = before === after ? [] : [`${before} → ${cards(after)}`];
  return [...count, ...fields.map((field) => t("new {field}", { field }))].join(", ");
}

function Changes({ update }: { update: SheetUpdate }) {
  return (
    <>
      {update.rows.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it
        <ul class="import-changes" aria-label={t("Changes")} tabIndex={0}>
          {update.rows.map((row, i) => (
            <li key={i}>
              <strong>{row.name}</strong> <span class="hint">{changeOf(row)}</span>
            </li>
          ))}
        </ul>
      )}
      <p class={update.undoable ? "hint" : "problem"}>
        {update.undoable
          ? t("Every copy of the deck is updated, and made whole. Undo takes this back.")
          : t("This cannot be undone: a removed card that is in play is replaced by one from the deck.")}
      </p>
    </>
  );
}

interface SheetProps {
  sheet: SheetChoice;
  index: number;
  /** The choices for all the sheets. */
  picked: string[];
  pick(id: string): void;
}

function Sheet({ sheet, index, picked, pick }: SheetProps) {
  const option = (id: string, label: string, hint: string, disabled = false) => (
    <label key={id} class="row">
      <input
        type="radio"
        name={`sheet-${index}`}
        checked={picked[index] === id}
        disabled={disabled}
        onChange={() => pick(id)}
      />
      <span>
        <b>{label}</b> <span class="hint">{hint}</span>
      </span>
    </label>
  );
  const chosen = sheet.updates.find(({ id }) => id === picked[index]);
  return (
    <div class="import-options stack tight" role="radiogroup" aria-label={sheet.label}>
      {picked.length > 1 && <h3>{sheet.label}</h3>}
      {sheet.updates.map((update) =>
        option(
          update.id,
          t("Update “{name}”", { name: update.label }),
          update.refusal ?? summaryOf(update),
          update.refusal !== undefined || (update !== chosen && picked.includes(update.id)),
        ),
      )}
      {option(NEW_DECK, t("Add as a new deck"), `${cards(sheet.cards)}.`)}
      {chosen && <Changes update={chosen} />}
    </div>
  );
}

const firstChoice = ({ suggested, updates }: SheetChoice) =>
  updates.some(({ id, refusal }) => id === suggested && !refusal) ? suggested : NEW_DECK;

/** A choice for each sheet, or the wish to look at their columns first. */
type Answer = string[] | "columns";

function UpdatesDialog(props: { name: string; sheets: SheetChoice[]; chosen(answer: Answer): void }) {
  const picked = useSignal(props.sheets.map(firstChoice));
  return (
    <Dialog title={t("What should {name} do?", { name: props.name })}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          props.chosen(picked.value);
          closeDialog();
        }}
      >
        {props.sheets.map((sheet, index) => (
          <Sheet
            key={index}
            sheet={sheet}
            index={index}
            picked={picked.value}
            pick={(id) => {
              picked.value = picked.value.map((other, i) => (i === index ? id : other));
            }}
          />
        ))}
        <div class="row end">
          <button
            type="button"
            class="button quiet"
            onClick={() => {
              props.chosen("columns");
              closeDialog();
            }}
          >
            {t("Cards and columns…")}
          </button>
          <span class="grow" />
          <button type="button" class="button quiet" onClick={closeDialog}>
            {t("Cancel")}
          </button>
          <button type="submit" class="button primary" data-default={true}>
            {picked.value.every((id) => id === NEW_DECK) ? t("Add") : t("Update")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

/** Shows what each sheet would change, and asks what it should do. There is no answer if the dialog is dismissed. */
export function askUpdates(name: string, sheets: SheetChoice[]): Promise<Answer | undefined> {
  return new Promise((resolve) =>
    openDialog(<UpdatesDialog name={name} sheets={sheets} chosen={resolve} />, () => resolve(undefined)),
  );
}
