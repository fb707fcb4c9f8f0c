import { t } from "../../language";
import { mayChange } from "../../predict/gate";
import { maySend } from "../../predict/permit";
import type { Table } from "../../table/table";
import { ask } from "../../widgets/dialog";
import { Icon } from "../../widgets/icon";
import { toast } from "../../widgets/toasts";
import { Steps } from "./steps";

const ways = [
  {
    type: "undo",
    name: t("Undo"),
    keys: ["Ctrl+Z"],
    outline: "M8.5 5L4 9.5 8.5 14M4 9.5h11a5 5 0 010 10h-4",
  },
  {
    type: "redo",
    name: t("Redo"),
    keys: ["Ctrl+Y", "Ctrl+Shift+Z"],
    outline: "M15.5 5L20 9.5 15.5 14M20 9.5H9a5 5 0 000 10h4",
  },
] as const;

/** Lets an owner choose another player's last step, to undo it or to redo it. */
async function chooseOthersStep(table: Table, steps: Steps): Promise<void> {
  const others = (await steps.ask()).filter(
    ({ player, irreversible }) => player !== table.client.playerId && !irreversible,
  );
  if (others.length === 0) {
    toast({ text: t("No other player has a last step that you can undo."), tone: "warning" });
    return;
  }
  const chosen = await ask(
    t("Undo another player's step"),
    t("The log tells everyone that you did."),
    others.map((step) => {
      const values = { name: table.replica.players.get(step.player)?.name ?? "", step: step.name };
      return {
        label: step.redo ? t("Redo {name}'s {step}", values) : t("Undo {name}'s {step}", values),
        value: step,
      };
    }),
  );
  if (!chosen) return;
  const { player, name, redo } = chosen;
  // They may have played on while the question was open.
  const still = (await steps.ask()).some(
    (step) => step.player === player && step.name === name && step.redo === redo,
  );
  await (still ? table.send({ type: redo ? "redo" : "undo", player }) : chooseOthersStep(table, steps));
}

/** Taking changes back (rule A9). The buttons and keys take the player's own. */
export function undoing(table: Table): void {
  const allowed = table.watch(() => mayChange(table.sight));
  const offered = table.watch(() => maySend(table.sight, "undo"));
  const steps = new Steps(table);
  for (const { type, name, keys, outline } of ways) {
    const run = () =>
      table.reorders.takeBack(type, () => table.send({ type, player: table.client.playerId }));
    table.actions.add({
      name,
      label: () => steps.caption(type),
      group: t("Pieces"),
      keys: [...keys],
      // A finger cannot read a tip, so the menu names the step too.
      menu: type === "undo" ? "room" : "headset",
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
            title={`${steps.caption(type)} (${keys[0]})`}
            onClick={run}
          >
            <Icon shape={{ outline }} />
          </button>
        ) : null,
      20,
    );
  }
  table.actions.add({
    name: t("Undo another player's step…"),
    group: t("Room"),
    icon: { outline: ways[0].outline },
    menu: "room",
    order: 86,
    live: true,
    applies: () => table.me.peek().role === "owner" && table.replica.players.size > 1,
    run: () => chooseOthersStep(table, steps),
  });
}
