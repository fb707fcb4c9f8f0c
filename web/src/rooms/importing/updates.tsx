import { useSignal } from "@preact/signals";
import type { RowChange, SheetChoice, SheetUpdate } from "../../net";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import "./importing.css";

/** The choice that adds a sheet beside any of its name. */
export const NEW_DECK = "new";

const cards = (count: number) => `${count} ${count === 1 ? "card" : "cards"}`;

function summaryOf({ added, changed, removed, related }: SheetUpdate): string {
  const counts = Object.entries({ added, changed, removed }).filter(([, count]) => count > 0);
  const summary = counts.map(([verb, count]) => `${cards(count)} ${verb}`).join(", ");
  return related
    ? `${summary || "No card has changed"}.`
    : `It has little in common with this file: ${summary}.`;
}

function changeOf({ before, after, fields = [] }: RowChange): string {
  if (before === 0) return `added (${after})`;
  if (after === 0) return `removed (${before})`;
  const count = before === after ? [] : [`${before} → ${cards(after)}`];
  return [...count, ...fields.map((field) => `new ${field}`)].join(", ");
}

function Changes({ update }: { update: SheetUpdate }) {
  return (
    <>
      {update.rows.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it
        <ul class="import-changes" aria-label="Changes" tabIndex={0}>
          {update.rows.map((row, i) => (
            <li key={i}>
              <strong>{row.name}</strong> <span class="hint">{changeOf(row)}</span>
            </li>
          ))}
        </ul>
      )}
      <p class={update.undoable ? "hint" : "problem"}>
        {update.undoable
          ? "Every copy of the deck is updated, and made whole. Undo takes this back."
          : "This cannot be undone: a removed card that is in play is replaced by one from the deck."}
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
          `Update “${update.label}”`,
          update.refusal ?? summaryOf(update),
          update.refusal !== undefined || (update !== chosen && picked.includes(update.id)),
        ),
      )}
      {option(NEW_DECK, "Add as a new deck", `${cards(sheet.cards)}.`)}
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
    <Dialog title={`What should ${props.name} do?`}>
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
            Cards and columns…
          </button>
          <span class="grow" />
          <button type="button" class="button quiet" onClick={closeDialog}>
            Cancel
          </button>
          <button type="submit" class="button primary" data-default={true}>
            {picked.value.every((id) => id === NEW_DECK) ? "Add" : "Update"}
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
