import { effect, untracked } from "@preact/signals";
import { useState } from "preact/hooks";
import { t } from "../../language";
import type { Widget } from "../../net";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import { RichText } from "../../widgets/rich-text";
import type { Controls } from "./controls";
import { Keys } from "./entry";
import { GameKeys } from "./hotkeys";

/** Milliseconds in which a player can reach the toolbar, though a script asks without end. */
const pauseAfterDismissal = 3000;

interface Props {
  widget: Widget;
  inHeadset: boolean;
  accept(value: string): void;
}

function Question({ widget: { dialog, text, options = [], value: offered }, inHeadset, accept }: Props) {
  const [value, setValue] = useState(
    dialog === "options" && !options.includes(offered ?? "") ? options[0] : (offered ?? ""),
  );
  const typed = dialog === "input" || dialog === "memo";
  const field = {
    "aria-label": t("Your answer"),
    "data-default": true,
    class: "input",
    value,
    maxLength: 10_000,
    onInput: ({ target }: Event) => setValue((target as HTMLInputElement).value),
  };
  // The title says who speaks, so that a script cannot pass for the page.
  return (
    <Dialog title={dialog === "info" ? t("The game says") : t("The game asks")}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          accept(value);
        }}
      >
        <p>
          <RichText spans={text} />
        </p>
        {dialog === "input" && !inHeadset && <input {...field} />}
        {dialog === "memo" && !inHeadset && <textarea {...field} rows={8} />}
        {dialog === "color" && <input {...field} type="color" value={value.slice(0, 7)} />}
        {options.map((option, at) => (
          <label key={at} class="row">
            <input type="radio" name="option" checked={option === value} onChange={() => setValue(option)} />
            {option}
          </label>
        ))}
        <div class="row end">
          {dialog !== "info" && (
            <button type="button" class="button quiet" onClick={closeDialog}>
              {t("Cancel")}
            </button>
          )}
          <button type="submit" class="button primary" data-default={!typed}>
            {t("OK")}
          </button>
        </div>
        {typed && inHeadset && <Keys text={value} typed={setValue} />}
      </form>
    </Dialog>
  );
}

/** Shows the dialogs that wait for this player's seat, one at a time. */
export function dialogs(controls: Controls): void {
  const { table } = controls;
  const shown = new Set<string>();
  let open = false;
  const showNext = () => {
    const widget = controls.ofType("dialog").find(({ id }) => !shown.has(id));
    if (!widget || open || table.closed.aborted) return;
    let answer: string | undefined;
    const accept = (value: string) => {
      answer = value;
      closeDialog();
    };
    const closed = () => {
      if (answer !== undefined) void controls.enter(widget, answer);
      else controls.tell({ type: "press", id: widget.id, alt: true });
      const resume = () => {
        open = false;
        showNext();
      };
      setTimeout(resume, answer === undefined ? pauseAfterDismissal : 0);
    };
    open = true;
    shown.add(widget.id);
    const inHeadset = table.stage.renderer.xr.isPresenting;
    openDialog(
      widget.dialog === "hotkeys" ? (
        <GameKeys controls={controls} />
      ) : (
        <Question widget={widget} inHeadset={inHeadset} accept={accept} />
      ),
      closed,
    );
  };
  const stop = effect(() => {
    controls.loose.value;
    untracked(showNext);
  });
  table.closed.addEventListener("abort", stop);
}
