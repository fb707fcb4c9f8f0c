import { t } from "../../language";
import type { Intent } from "../../net";
import { seatTitle } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { useRequest } from "../../table/use-request";
import { closeDialog, Dialog } from "../../widgets/dialog";
import { usualSeats } from "./roster";

interface Power {
  label: string;
  effect: string;
  intent: Intent;
  danger?: boolean;
}

function powersOver(table: Table, id: string): Power[] {
  const player = table.replica.players.get(id);
  if (!player) return [];
  const { seat, role, connected, crowd } = player;
  // Anyone else is offered by the button beside a seat.
  const free = crowd
    ? usualSeats(table.replica.settings.seats).find((s) => !s.player && !s.reserved && s.seat !== "black")
    : undefined;
  const powers: (Power | undefined)[] = [
    free && {
      label: t("Give them “{seat}”", { seat: seatTitle(free) }),
      effect: t("They leave the crowd, and see that seat's cards and hidden pieces."),
      intent: { type: "assignSeat", player: id, seat: free.seat },
    },
    {
      label: role === "owner" ? t("Take the owner's role away") : t("Make an owner"),
      effect:
        role === "owner"
          ? t("If they have the owner link, replace that too, under Invite.")
          : t("They can then manage people and the table, and remove you."),
      intent: { type: "promote", player: id, on: role !== "owner" },
    },
    seat && {
      label: t("Free their seat"),
      effect: connected
        ? t("They stay to watch. If it has cards, it stays reserved until you give it to someone.")
        : t("They leave the room. If it has cards, it stays reserved until you give it to someone."),
      intent: { type: "freeSeat", seat },
    },
    {
      label: t("Remove from the room"),
      effect:
        role === "owner"
          ? t("This closes the room. If they have the owner link, replace that too, under Invite.")
          : t("This closes the room, so that they cannot come back. Newcomers then knock."),
      intent: { type: "kick", player: id },
      danger: true,
    },
  ];
  return powers.filter((power) => !!power);
}

/** What an owner can do about another player, each with its effect. */
export function ManagePlayer({ table, id, name }: { table: Table; id: string; name: string }) {
  table.revision.value;
  const { send, refusal } = useRequest(table);
  const powers = powersOver(table, id);
  const use = async ({ intent }: Power, button: HTMLElement) => {
    const dialog = button.closest("dialog");
    const done = await send(intent);
    if (done && dialog?.open) closeDialog();
  };
  return (
    <Dialog title={name}>
      {powers.length === 0 && <p class="hint">{t("They have left the room.")}</p>}
      <div class="stack tight">
        {powers.map((power) => (
          <button
            key={power.label}
            type="button"
            class={power.danger ? "power danger" : "power"}
            onClick={(event) => use(power, event.currentTarget)}
          >
            <strong>{power.label}</strong> <span class="hint">{power.effect}</span>
          </button>
        ))}
      </div>
      {refusal}
    </Dialog>
  );
}
