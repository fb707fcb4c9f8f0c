// What an owner can do with the history.
import { api } from "../../rooms/api";
import { createRoomBy } from "../../rooms/create-room";
import { downloadArchive } from "../../rooms/download";
import { ownedRoom } from "../../rooms/kept";
import { ask, closeDialog, confirmDanger, Dialog, openDialog } from "../../widgets/dialog";
import { Icon, type IconShape } from "../../widgets/icon";
import { toast, toastError } from "../../widgets/toasts";
import { when } from "./clock";
import type { Playback } from "./playback";

const list = new Intl.ListFormat("en");
const mostNamed = 6;

function shuffling(names: string[], zones: boolean): string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const all = [...counts].map(([name, count]) => (count > 1 ? `${name} (${count} of them)` : name));
  const named = all.length > mostNamed ? [...all.slice(0, mostNamed), `${all.length - mostNamed} more`] : all;
  const inSight =
    names.length > 0
      ? `It shuffles ${list.format(named)}, since someone may have learnt what comes next.`
      : `It shuffles nothing${zones ? " in plain sight" : ""}.`;
  return zones
    ? `${inSight} A deck or a bag in a hidden zone is shuffled if it has been drawn from.`
    : inSight;
}

/** Says what a rewind to the moment on screen would shuffle, and makes it if the owner agrees. */
export async function rewind(playback: Playback, leave: () => void): Promise<void> {
  const { table } = playback;
  playback.pause();
  const past = await table.client.past({ at: playback.frame.peek().at, shuffles: true });
  if (!past.ok) return toast({ text: past.message, tone: "warning" });
  const zones = [...past.replica.zones.values()].some(
    ({ kind }) => kind !== "hand" && kind !== "restricted" && kind !== "scripting",
  );
  const effect = `The table, the hands, the turn, the scores and the notebook go back for everyone. ${shuffling(past.shuffles ?? [], zones)} The present stays in the history, so you can come back to it.`;
  const sure = await ask(`Rewind to ${when(past.at)}?`, effect, [
    { label: "Rewind", value: true, tone: "primary" },
  ]);
  if (sure && (await table.send({ type: "rewind", to: past.at })).ok) leave();
}

export function newRoom(playback: Playback): Promise<void> {
  const { id, replica } = playback.table;
  const fields = { at: playback.frame.peek().at, name: replica.settings.name };
  playback.pause();
  return createRoomBy((key) => api.copy(ownedRoom(id), { ...fields, key })).catch(toastError);
}

async function openHistory({ table }: Playback): Promise<void> {
  const warning =
    "Everyone in the room, and whoever joins later, can then see every hand and hidden piece up to now, also of earlier games. That cannot be taken back. What happens afterwards stays secret.";
  if (await confirmDanger("Open the history?", warning, "Open the history"))
    await table.send({ type: "openHistory" });
}

function download({ table: { id, replica } }: Playback): Promise<void> {
  return api
    .replay(ownedRoom(id))
    .then((file) => downloadArchive(file, `${replica.settings.name || "Table"} replay`), toastError);
}

function Offer(props: { icon: IconShape; name: string; hint: string; disabled?: boolean; run(): unknown }) {
  const choose = () => {
    closeDialog();
    props.run();
  };
  return (
    <button type="button" class="history-offer row" disabled={props.disabled} onClick={choose}>
      <Icon shape={props.icon} />
      <span class="grow">
        <strong>{props.name}</strong> <span class="hint">{props.hint}</span>
      </span>
    </button>
  );
}

export function offerMore(playback: Playback): void {
  const { id, replica } = playback.table;
  const { opened } = replica.settings;
  const needsLink = ownedRoom(id).ownerToken === "" ? "This needs the owner link." : undefined;
  playback.pause();
  openDialog(
    <Dialog title="Go over the game">
      <div class="stack tight">
        <Offer
          icon="eye"
          name="Open the history…"
          hint={
            opened
              ? `It is open up to ${when(opened)}. Open it up to now.`
              : "Show everyone all hands and hidden pieces, up to now."
          }
          run={() => openHistory(playback)}
        />
        <Offer
          icon="download"
          name="Download the replay"
          hint={
            needsLink ??
            (opened
              ? "The opened history with its art, to drop on any Baize's start page. It holds face-down cards too, so share it once the game is over."
              : "Open the history first.")
          }
          disabled={!opened || needsLink !== undefined}
          run={() => download(playback)}
        />
        <Offer
          icon="open"
          name="New room from here"
          hint={
            needsLink ?? "Try another line of play. This room's log tells of it, since it shows the secrets."
          }
          disabled={needsLink !== undefined}
          run={() => newRoom(playback)}
        />
      </div>
    </Dialog>,
  );
}
