import type { Aim } from "../../table/pointer";
import type { Table } from "../../table/table";

/** CSS pixels that the mouse may move during a tap. */
const wobble = 8;

/** What holding Tab and moving the mouse does. Exactly one of `finish` and `cancel` is called. */
export interface Sweep {
  finish(): void;
  cancel(): void;
}

/**
 * Gives Tab to the mouse, but only if that has moved on the table since Tab was last pressed and
 * since the focus last moved. So a mouse that merely lies over the table never traps the focus.
 */
export function onTab(table: Table, tap: (aim: Aim) => void, sweep: (from: Aim) => Sweep): void {
  const { pointer, stage } = table;
  const options = { signal: table.closed, capture: true };
  let pointing = false;
  let held: { from: Aim; sweep?: Sweep } | undefined;

  const moved = ({ pointerType, clientX, clientY }: PointerEvent) => {
    pointing = pointerType !== "touch";
    if (held && Math.hypot(clientX - held.from.clientX, clientY - held.from.clientY) > wobble)
      held.sweep ??= sweep(held.from);
  };
  const rest = () => {
    pointing = false;
  };
  const abandon = () => {
    held?.sweep?.cancel();
    held = undefined;
  };
  const down = (event: KeyboardEvent) => {
    if (event.key === "Escape") abandon();
    if (event.key !== "Tab") return;
    if (event.repeat && (held || pointing)) return event.preventDefault();
    const modified = event.shiftKey || event.ctrlKey || event.altKey || event.metaKey;
    const typing =
      event.target instanceof Element && event.target.closest("input, textarea, select, dialog, [role=menu]");
    if (!pointer.busy) pointer.refresh();
    const from = pointer.aim.peek();
    if (!pointing || !from || from.at || modified || typing || pointer.tool.peek()) return;
    event.preventDefault();
    abandon();
    held = { from };
  };
  const up = ({ key }: KeyboardEvent) => {
    if (key !== "Tab" || !held) return;
    if (held.sweep) held.sweep.finish();
    else tap(held.from);
    held = undefined;
    rest();
  };

  stage.canvas.addEventListener("pointermove", moved, { signal: table.closed });
  stage.canvas.addEventListener("pointerleave", rest, options);
  addEventListener("focusin", ({ target }) => target === stage.element || rest(), options);
  addEventListener("keydown", down, options);
  addEventListener("keyup", up, options);
  addEventListener("blur", abandon, { signal: table.closed });
  table.closed.addEventListener("abort", abandon);
}
