// The small forms that actions ask with.

import type { ComponentChildren } from "preact";
import { t } from "../language";
import { closeDialog, Dialog, openDialog } from "./dialog";
import "./questions.css";

/** Shows fields with a button that submits them. The answer is undefined if the dialog is dismissed. */
export function askForm(
  title: string,
  submit: string,
  fields: ComponentChildren,
): Promise<FormData | undefined> {
  return new Promise((resolve) => {
    let answer: FormData | undefined;
    openDialog(
      <Dialog title={title}>
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            answer = new FormData(event.currentTarget);
            closeDialog();
          }}
        >
          {fields}
          <div class="row end">
            <button type="button" class="button quiet" onClick={closeDialog}>
              {t("Cancel")}
            </button>
            <button type="submit" class="button primary">
              {submit}
            </button>
          </div>
        </form>
      </Dialog>,
      () => resolve(answer),
    );
  });
}

/** The field `number`: a whole one from 1 to `most`, or without `most` any at all. */
export function NumberField({ label, value, most }: { label: string; value: number; most?: number }) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        class="input"
        name="number"
        type="number"
        required
        defaultValue={String(value)}
        {...(most === undefined ? { step: "any" } : { min: 1, max: most, inputMode: "numeric" })}
        onFocus={(event) => event.currentTarget.select()}
      />
    </label>
  );
}

export async function askNumber(
  title: string,
  submit: string,
  field: Parameters<typeof NumberField>[0],
): Promise<number | undefined> {
  const form = await askForm(title, submit, <NumberField {...field} />);
  return form && Number(form.get("number"));
}
