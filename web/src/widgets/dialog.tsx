import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language";
import { IconButton } from "./icon";
import "./dialog.css";

interface Shown {
  key: number;
  content: VNode;
  closed?(): void;
}

const stack = signal<Shown[]>([]);
let nextKey = 0;

/** Shows a `Dialog` above any that are open. */
export function openDialog(content: VNode, closed?: () => void): void {
  stack.value = [...stack.value, { key: nextKey++, content, closed }];
}

/** Takes away the dialog with this content, whatever has opened above it. Its `closed` is not called. */
export function withdrawDialog(content: VNode): void {
  stack.value = stack.value.filter((shown) => shown.content !== content);
}

/** Closes the topmost dialog. */
export function closeDialog(): void {
  const top = stack.value.at(-1);
  stack.value = stack.value.slice(0, -1);
  top?.closed?.();
}

export function closeAllDialogs(): void {
  while (stack.peek().length > 0) closeDialog();
}

export function Dialogs() {
  return (
    <>
      {stack.value.map(({ key, content }) => (
        <div key={key}>{content}</div>
      ))}
    </>
  );
}

export function Dialog(props: { title: string; wide?: boolean; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    const opener = document.activeElement;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-default=true]")?.focus();
    return () => {
      dialog?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={element}
      class={props.wide ? "dialog wide" : "dialog"}
      aria-labelledby={heading}
      onCancel={closeDialog}
      onPointerDown={(event) => event.target === element.current && closeDialog()}
    >
      <div class="dialog-body stack">
        <h2 id={heading}>{props.title}</h2>
        {props.children}
        <div class="dialog-close">
          <IconButton shape="close" label={t("Close")} onClick={closeDialog} />
        </div>
      </div>
    </dialog>
  );
}

export interface Choice<T> {
  label: string;
  value: T;
  tone?: "primary" | "danger";
}

/** Asks a question. Enter gives the primary choice. The answer is undefined if the dialog is dismissed. */
export function ask<T>(title: string, text: string, choices: Choice<T>[]): Promise<T | undefined> {
  return new Promise((resolve) => {
    let answer: T | undefined;
    const choose = (value: T) => {
      answer = value;
      closeDialog();
    };
    openDialog(
      <Dialog title={title}>
        <p class="hint">{text}</p>
        <div class="row end">
          <button type="button" class="button quiet" onClick={closeDialog}>
            {t("Cancel")}
          </button>
          {choices.map(({ label, value, tone }) => (
            <button
              key={label}
              type="button"
              class={`button ${tone ?? ""}`}
              data-default={tone === "primary"}
              onClick={() => choose(value)}
            >
              {label}
            </button>
          ))}
        </div>
      </Dialog>,
      () => resolve(answer),
    );
  });
}

/** Asks before something that cannot be taken back. */
export async function confirmDanger(title: string, text: string, label: string): Promise<boolean> {
  return (await ask(title, text, [{ label, value: true, tone: "danger" }])) ?? false;
}
