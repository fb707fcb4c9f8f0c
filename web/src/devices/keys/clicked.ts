/** Milliseconds after a press within which a move of the focus is that press's doing. */
const soon = 500;

/**
 * Keeps Space and Enter from pressing a button that has the focus only because it was clicked, or because
 * what it opened has closed. They go to the table instead. A button that keys have reached keeps them.
 */
export function releaseClickedButtons(table: HTMLElement, closed: AbortSignal): void {
  const options = { signal: closed, capture: true };
  const clicked = new WeakSet<EventTarget>();
  let last: PointerEvent | KeyboardEvent | undefined;
  for (const type of ["pointerdown", "pointerup"] as const) {
    addEventListener(
      type,
      (event) => {
        last = event;
        const button = event.target instanceof Element && event.target.closest("button");
        if (button) clicked.add(button);
      },
      options,
    );
  }
  addEventListener(
    "focusin",
    ({ target, timeStamp }) => {
      if (!target || !last || timeStamp - last.timeStamp > soon) return;
      if (!(last instanceof KeyboardEvent)) clicked.add(target);
      else if (last.key !== "Escape" && last.key !== "Enter") clicked.delete(target);
    },
    options,
  );
  addEventListener(
    "keydown",
    (event) => {
      last = event;
      const { target, key } = event;
      const presses = (key === " " || key === "Enter") && target instanceof HTMLButtonElement;
      if (presses && clicked.has(target) && !target.closest("dialog, form, [role=menu], [data-keys]"))
        table.focus();
    },
    options,
  );
}
