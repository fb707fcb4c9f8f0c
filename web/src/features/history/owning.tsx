// What an owner can do with the history.

import { locale, t } from "../../language";
import { hostPhrase } from "../../language/host";
import { api } from "../../rooms/api";
import { createRoomBy } from "../../rooms/create-room";
import { downloadArchive } from "../../rooms/download";
import { ownedRoom } from "../../rooms/kept";
import { ask, closeDialog, confirmDanger, Dialog, openDialog } from "../../widgets/dialog";
import { Icon, type IconShape } from "../../widgets/icon";
import { toast, toastError } from "../../widgets/toasts";
import { when } from "./clock";
import type { Playback } from "./playback";

const list = new Intl.ListFormat(locale);
const mostNamed = 6;

function shuffling(names: string[], zones: boolean): string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const all = [...counts].map(([name, count]) =>
    count > 1 ? t("{name} ({count} of them)", { name, count }) : name,
  );
  const named =
    all.length > mostNamed
      ? [...all.slice(0, mostNamed), t("{count} more", { count: all.length - mostNamed })]
      : all;
  const inSight =
    names.length > 0
      ? t("It shuffles {names}, since someone may have learnt what comes next.", {
          names: list.format(named),
        })
      : zones
        ? t("It shuffles nothing in plain sight.")
        : t("It shuffles nothing.");
  return zones
    ? `${inSight} ${t("A deck or a bag in a hidden zone is shuffled if it has been drawn from.")}`
    : inSight;
}

/** Says what a rewind to the moment on screen would shuffle, and makes it if the owner agrees. */
export async function rewind(playback: Playback, leave: () => void): Promise<void> {
  const { table } = playback;
  playback.pause();
  const past = await table.client.past({ at: playback.frame.peek().at, shuffles: true });
  if (!past.ok) return toast({ text: past.message, tone: "warning" });
  const shuffled = (past.shuffles ?? []).map((name, n) => hostPhrase(past.shufflePhrases?.[n]) ?? name);
  const zones = [...past.replica.zones.values()].some(
    ({ kind }) => kind !== "hand" && kind !== "restricted" && kind !== "scripting",
  );
  const effect = t(
    "The table, the hands, the turn, the scores and the notebook go back for everyone. {shuffles} The present stays in the history, so you can come back to it.",
    { shuffles: shuffling(shuffled, zones) },
  );
  const sure = await ask(t("Rewind to {time}?", { time: when(past.at) }), effect, [
    { label: t("Rewind"), value: true, tone: "primary" },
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
  const warning = t(
    "Everyone in the room, and whoever joins later, can then see every hand and hidden piece up to now, also of earlier games. That cannot be taken back. What happens afterwards stays secret.",
  );
  if (await confirmDanger(t("Open the history?"), warning, t("Open the history")))
    await table.send({ type: "openHistory" });
}

function download({ table: { id, replica } }: Playback): Promise<void> {
  return api
    .replay(ownedRoom(id))
    .then(
      (file) => downloadArchive(file, t("{name} replay", { name: replica.settings.name || t("Table") })),
      toastError,
    );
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
  const needsLink = ownedRoom(id).ownerToken === "" ? t("This needs the owner link.") : undefined;
  playback.pause();
  openDialog(
    <Dialog title={t("Go over the game")}>
      <div class="stack tight">
        <Offer
          icon="eye"
          name={t("Open the history…")}
          hint={
            opened
              ? t("It is open up to {time}. Open it up to now.", { time: when(opened) })
              : t("Show everyone all hands and hidden pieces, up to now.")
          }
          run={() => openHistory(playback)}
        />
        <Offer
          icon="download"
          name={t("Download the replay")}
          hint={
            needsLink ??
            (opened
              ? t(
                  "The opened history with its art, to drop on any Baize's start page. It holds face-down cards too, so share it once the game is over.",
                )
              : t("Open the history first."))
          }
          disabled={!opened || needsLink !== undefined}
          run={() => download(playback)}
        />
        <Offer
          icon="open"
          name={t("New room from here")}
          hint={
            needsLink ??
            t("Try another line of play. This room's log tells of it, since it shows the secrets.")
          }
          disabled={needsLink !== undefined}
          run={() => newRoom(playback)}
        />
      </div>
    </Dialog>,
  );
}
