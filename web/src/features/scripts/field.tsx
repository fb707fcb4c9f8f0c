import type { CSSProperties } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../language";
import type { Widget } from "../../net";
import { plainText } from "../../widgets/rich-text";
import type { Controls } from "./controls";
import { isMultiline } from "./marks";

const allowed: Record<string, RegExp> = {
  integer: /^-?\d*$/,
  decimal: /^-?\d*\.?\d*$/,
  alphanumeric: /^[\p{L}\d]*$/u,
  username: /^[\p{L}\d]*$/u,
  name: /^[\p{L} '-]*$/u,
};

/** Whether an input takes a text. The host checks that too. */
export const accepts = ({ style }: Widget, text: string) =>
  allowed[style?.characterValidation ?? ""]?.test(text) ?? true;

/** An input on a piece has as many lines as fit in it. */
function hasLines({ type, style = {} }: Widget): boolean {
  return type === "input" ? (style.height?.pixels ?? 0) > 2 * (style.fontSize ?? 100) : isMultiline(style);
}

interface Props {
  controls: Controls;
  widget: Widget;
  class: string;
  style?: CSSProperties;
  /** It takes the focus at once, and tells when it has lost that. */
  ended?(): void;
}

/** A field for a script's input. What the host says of its value waits until the player has stopped typing. */
export function Field({ controls, widget, ended, ...look }: Props) {
  const [typed, setTyped] = useState<string>();
  const element = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const submitted = useRef(false);
  useLayoutEffect(() => {
    if (!ended) return;
    element.current?.focus();
    element.current?.select();
  }, []);
  const { style = {} } = widget;
  const lines = hasLines(widget);
  const text = typed ?? widget.value ?? "";
  const props = {
    ...look,
    ref: element,
    value: text,
    "aria-label": controls.of(widget)?.label || t("Text"),
    placeholder: plainText(style.placeholder),
    maxLength: style.characterLimit || 10_000,
    inputMode: { integer: "numeric", decimal: "decimal" }[style.characterValidation ?? ""],
    onInput: () => {
      const field = element.current;
      if (!field) return;
      if (!accepts(widget, field.value) && field.value.length > text.length) field.value = text;
      setTyped(field.value);
      controls.editing(widget, field.value);
    },
    onKeyDown: (event: KeyboardEvent) => {
      const breaks = lines && (style.lineType !== "multilinesubmit" || event.shiftKey);
      submitted.current = event.key === "Enter" && !breaks;
      if (event.isComposing || (event.key !== "Escape" && !submitted.current)) return;
      event.preventDefault();
      element.current?.blur();
    },
    onBlur: async () => {
      const sent = controls.of(widget) && controls.enter(widget, text, submitted.current);
      submitted.current = false;
      ended?.();
      await sent;
      if (document.activeElement !== element.current) setTyped(undefined);
    },
  };
  return lines ? <textarea {...props} /> : <input {...props} />;
}
