import { t } from "../../language";
import type { GameInfo, Snapshot } from "../../net";
import { api, type Changed } from "../../rooms/api";
import { showChange } from "../../rooms/importing/report";
import { ownedRoom } from "../../rooms/kept";
import type { Entry } from "../../rooms/library/entries";
import { seatName } from "../../scene/seats";
import type { Table } from "../../table/table";
import { ask, closeAllDialogs, Dialog, openDialog } from "../../widgets/dialog";
import { messageOf } from "../../widgets/toasts";

const promise = t("Everyone stays seated, and the present table is kept as a save.");

/** The library closes at once, since the new table may open a dialog before the server has answered here. */
async function change(name: string, text: string, request: () => Promise<Changed>): Promise<void> {
  const sure = await ask(t("Play “{name}” here?", { name }), text, [
    { label: t("Change the game"), value: true, tone: "primary" },
  ]);
  if (!sure) return;
  closeAllDialogs();
  await request().then(showChange, (error: unknown) =>
    openDialog(
      <Dialog title={t("“{name}” could not be opened", { name })}>
        <p class="problem">{messageOf(error)}</p>
      </Dialog>,
    ),
  );
}

/** Says who would come into the secrets of someone else. */
function handovers({ replica }: Table, { sitters = [], secrets = [] }: Snapshot): string[] {
  return sitters.flatMap(({ seat, name }) => {
    const now = [...replica.players.values()].find((player) => player.seat === seat);
    return now && now.name !== name && secrets.includes(seat)
      ? t("{player} now has the seat of {name}, and will see what is hidden there.", {
          player: now.name,
          name: name ?? seatName(seat),
        })
      : [];
  });
}

export function changeToGame(table: Table, { id, name }: GameInfo): Promise<void> {
  return change(name, promise, () => api.changeTable(ownedRoom(table.id), { game: id }));
}

export async function changeToEntry(table: Table, { room, name, save }: Entry): Promise<void> {
  const text = [promise, ...handovers(table, await api.snapshot(room, save?.name))].join(" ");
  await change(name, text, async () => {
    const source = save && room.id === table.id ? { save: save.name } : await api.saved(room, save?.name);
    return api.changeTable(ownedRoom(table.id), source);
  });
}
