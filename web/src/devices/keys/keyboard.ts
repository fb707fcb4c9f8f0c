import { keyName, subjectFor } from "../../actions/actions";
import type { Table } from "../../table/table";
import { releaseClickedButtons } from "./clicked";

/** Whether a key belongs to a field, a button, a menu or a dialog, and not to the table. */
export function isForPanel({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("input, textarea, select, dialog, [role=menu], [data-keys]")) return true;
  return [" ", "Enter", "Tab"].includes(key) && target.matches(":is(button, a, summary):focus");
}

/** Runs actions by their keys, and pans with the keys at W, A, S and D. */
export function keyboard(table: Table): void {
  const { actions, camera, pointer, stage } = table;
  const options = { signal: table.closed };
  const down = new Set<string>();
  const steer = () => {
    const axis = (more: string, less: string) => Number(down.has(more)) - Number(down.has(less));
    camera.drift.set(axis("KeyD", "KeyA"), axis("KeyW", "KeyS"));
    stage.wake();
  };
  const noteAlt = (event: KeyboardEvent) => {
    if (event.key !== "Alt" || !pointer.aim.peek()) return;
    // Alt alone would move the focus to the browser's menu.
    event.preventDefault();
    pointer.refresh(event);
  };

  releaseClickedButtons(stage.element, table.closed);
  addEventListener(
    "keydown",
    (event) => {
      noteAlt(event);
      if (event.defaultPrevented || isForPanel(event)) return;
      if (!pointer.busy) pointer.refresh();
      const key = keyName(event);
      const subject = { ...pointer.subject(), key };
      const action = actions.forKey(key, subject);
      if (action) {
        event.preventDefault();
        if (!event.repeat || action.repeats) action.run(subjectFor(action, subject));
      } else if (!event.ctrlKey && !event.metaKey) {
        down.add(event.code);
        steer();
      }
    },
    options,
  );
  addEventListener(
    "keyup",
    (event) => {
      noteAlt(event);
      if (!down.has(event.code)) return;
      down.delete(event.code);
      steer();
    },
    options,
  );
  addEventListener(
    "blur",
    () => {
      down.clear();
      steer();
    },
    options,
  );
}
