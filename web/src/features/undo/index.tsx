import { mayChange } from "../../predict/gate";
import { maySend } from "../../predict/permit";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";

const steps = [
  { type: "undo", name: "Undo", keys: ["Ctrl+Z"], outline: "M8.5 5L4 9.5 8.5 14M4 9.5h11a5 5 0 010 10h-4" },
  {
    type: "redo",
    name: "Redo",
    keys: ["Ctrl+Y", "Ctrl+Shift+Z"],
    outline: "M15.5 5L20 9.5 15.5 14M20 9.5H9a5 5 0 000 10h4",
  },
] as const;

/** Taking changes back (rule A9): a player's own, or for an owner anyone's. */
export function undoing(table: Table): void {
  const allowed = table.watch(() => mayChange(table.sight));
  const offered = table.watch(() => maySend(table.sight, "undo"));
  for (const { type, name, keys, outline } of steps) {
    const run = () => table.send({ type });
    table.actions.add({
      name,
      group: "Pieces",
      keys: [...keys],
      menu: "headset",
      order: 85,
      applies: () => allowed.peek() && !table.pointer.busy,
      run,
    });
    table.slots.add(
      "tools",
      () =>
        offered.value ? (
          <button
            type="button"
            class="button square"
            aria-label={name}
            title={`${name} (${keys[0]})`}
            onClick={run}
          >
            <Icon shape={{ outline }} />
          </button>
        ) : null,
      20,
    );
  }
}
