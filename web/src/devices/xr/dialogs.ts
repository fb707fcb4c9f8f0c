// A headset does not show the page, so what an action asks in a dialog is asked in the menu too.
import { t } from "../../language";
import type { Item, Page } from "../../table/side";
import { closeAllDialogs } from "../../widgets/dialog";
import type { Menu } from "./menu";

function topmost(): HTMLDialogElement | undefined {
  return [...document.querySelectorAll<HTMLDialogElement>("dialog[open]")].at(-1);
}

function wordsOf(element: Element | null | undefined): string {
  const parts = [...(element?.childNodes ?? [])].map((part) =>
    part instanceof Element ? wordsOf(part) : part.textContent,
  );
  return element?.ariaLabel ?? parts.join(" ").replace(/\s+/g, " ").trim();
}

function itemsOf(control: Element): Item[] {
  if (control instanceof HTMLButtonElement) {
    const { classList } = control;
    const look = { on: classList.contains("primary"), danger: classList.contains("danger") };
    return control.closest(".dialog-close")
      ? []
      : [{ ...look, label: wordsOf(control), run: () => control.click() }];
  }
  if (!(control instanceof HTMLInputElement)) return [];
  if (control.type === "checkbox" || control.type === "radio")
    return [{ label: wordsOf(control.labels?.[0]), on: control.checked, run: () => control.click() }];
  const step = (by: number) => () => {
    const [least, most] = [Number(control.min || -1e9), Number(control.max || 1e9)];
    control.value = String(Math.min(most, Math.max(least, Number(control.value) + by)));
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return control.type === "number"
    ? [
        { label: t("One fewer"), run: step(-1) },
        { label: t("One more"), run: step(1) },
      ]
    : [];
}

function pageOf(dialog: HTMLDialogElement): Page {
  const all = <T extends Element>(selector: string) => [...dialog.querySelectorAll<T>(selector)];
  const numbers = all<HTMLInputElement>("input[type=number]").map(
    ({ labels, value }) => `${wordsOf(labels?.[0])}: ${value}`,
  );
  const typed = dialog.querySelector("textarea, form input:is([type=text], :not([type]))");
  return {
    title: wordsOf(dialog.querySelector("h2")),
    text: [
      ...all("p, :not(button) > [role=img]").map(wordsOf),
      ...numbers,
      ...(typed ? [t("This needs typing, which works only outside VR.")] : []),
    ],
    items: all("button:enabled, input:enabled").flatMap(itemsOf),
  };
}

/** Shows each dialog that opens as a page of the menu, until the returned function is called. */
export function mirrorDialogs(menu: Menu): () => void {
  let shown: HTMLDialogElement | undefined;
  const observer = new MutationObserver(() => {
    const dialog = topmost();
    if (dialog === shown) return dialog && menu.refresh();
    shown = dialog;
    if (dialog)
      menu.show(
        () => (dialog.open ? pageOf(dialog) : undefined),
        () => topmost() === dialog && closeAllDialogs(),
      );
    else menu.refresh();
  });
  observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["open"] });
  return () => observer.disconnect();
}
