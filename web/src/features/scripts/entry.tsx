// The ways to give a value to a control that is drawn on a piece.

import { useState } from "preact/hooks";
import { t } from "../../language";
import type { Widget } from "../../net";
import type { Spot } from "../../table/pointer";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import type { Controls } from "./controls";
import { accepts, Field } from "./field";
import { clamp } from "./rect";

const fieldWidth = 224;

/** Opens a field over an input that was clicked. */
export function typeAt(controls: Controls, { id }: Widget, { clientX, clientY }: Spot): void {
  const { table } = controls;
  const left = clamp(clientX - fieldWidth / 2, 8, innerWidth - fieldWidth - 8);
  // A phone's keyboard takes the lower half.
  const lowest = matchMedia("(pointer: coarse)").matches ? innerHeight / 3 : innerHeight - 120;
  const style = { left: `${left}px`, top: `${clamp(clientY - 20, 8, lowest)}px`, width: `${fieldWidth}px` };
  const remove = table.slots.add("overlay", () => {
    table.revision.value;
    const widget = table.replica.records("widgets").get(id);
    if (!widget) queueMicrotask(remove);
    return widget ? (
      <Field controls={controls} widget={widget} class="input control-field" style={style} ended={remove} />
    ) : null;
  });
}

/** Buttons to type with, since a headset has no keyboard. */
export function Keys(props: { text: string; typed(text: string): void; takes?(text: string): boolean }) {
  const { text, typed, takes = () => true } = props;
  const keys = [..."1234567890-.ABCDEFGHIJKLMNOPQRSTUVWXYZ "].filter((key) => takes(text + key));
  return (
    <div class="control-keys">
      <p>{text || "…"}</p>
      <button type="button" class="button" onClick={() => typed(text.slice(0, -1))}>
        {t("Delete")}
      </button>
      {keys.map((key) => (
        <button key={key} type="button" class="button" onClick={() => typed(text + key)}>
          {key.trim() || t("Space")}
        </button>
      ))}
    </div>
  );
}

function Question({ controls, widget }: { controls: Controls; widget: Widget }) {
  const [text, setText] = useState(widget.value ?? "");
  const answer = (value: string) => {
    closeDialog();
    void controls.enter(widget, value);
  };
  return (
    <Dialog
      title={controls.of(widget)?.label || (widget.options ? t("Choose") : t("Type", undefined, "verb"))}
    >
      {(widget.options ?? [text]).map((option, at) => (
        <button
          key={at}
          type="button"
          class={option === text ? "button primary" : "button"}
          onClick={() => answer(option)}
        >
          {widget.options ? option : t("Done")}
        </button>
      ))}
      {!widget.options && <Keys text={text} typed={setText} takes={(next) => accepts(widget, next)} />}
    </Dialog>
  );
}

/** Asks for a dropdown's option, or in a headset for an input's text. */
export function askFor(controls: Controls, widget: Widget): void {
  openDialog(<Question controls={controls} widget={widget} />);
}
