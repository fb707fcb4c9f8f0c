import { useSignal } from "@preact/signals";
import { t } from "../../language";
import { ago } from "../../widgets/ago";
import { confirmDanger } from "../../widgets/dialog";
import { IconButton } from "../../widgets/icon";
import { messageOf } from "../../widgets/toasts";
import { api } from "../api";
import { downloadArchive } from "../download";
import { type Entry, keyOf, openAsNewRoom } from "./entries";
import { EntryPicture } from "./picture";
import "./shelf.css";

interface Props {
  entries: Entry[];
  /** Says of each which room it is from. */
  namesRooms?: boolean;
  /** Puts an entry on the present table. Without it, choosing one makes a new room. */
  play?(entry: Entry): Promise<unknown>;
  deleted(): unknown;
}

function caption({ save, roomName }: Entry, namesRoom: boolean): string {
  const when = save ? ago(Date.parse(save.time)) : t("Set-up");
  return namesRoom && roomName ? t("{when}, in {room}", { when, room: roomName }) : when;
}

function Card({ entry, namesRooms = false, play, deleted }: Omit<Props, "entries"> & { entry: Entry }) {
  const { room, name, save } = entry;
  const busy = useSignal(false);
  const problem = useSignal<string | undefined>(undefined);
  const attempt = async (work: () => Promise<unknown>) => {
    if (busy.value) return;
    busy.value = true;
    problem.value = undefined;
    await work().catch((error: unknown) => {
      problem.value = messageOf(error);
    });
    busy.value = false;
  };
  const remove = async () => {
    if (
      !(await confirmDanger(t("Delete “{name}”?", { name }), t("This cannot be undone."), t("Delete save")))
    )
      return;
    await api.deleteSave(room, name);
    await deleted();
  };
  const anew = t("Open {name} as a new room", { name });
  return (
    <li class="shelf-card" aria-busy={busy.value}>
      <button
        type="button"
        class="shelf-choice"
        aria-label={play ? t("Play {name} here", { name }) : anew}
        title={name}
        onClick={() => attempt(() => (play ?? openAsNewRoom)(entry))}
      >
        <EntryPicture entry={entry} />
        <strong>{name}</strong>
        <small class="clip">{caption(entry, namesRooms)}</small>
      </button>
      {problem.value && (
        <p class="problem" role="alert">
          {problem.value}
        </p>
      )}
      <div class="shelf-tools">
        {play && <IconButton shape="open" label={anew} onClick={() => attempt(() => openAsNewRoom(entry))} />}
        {save && (
          <>
            <IconButton
              shape="download"
              label={t("Download {name}", { name })}
              onClick={() => attempt(async () => downloadArchive(await api.savedArchive(room, name), name))}
            />
            <IconButton shape="trash" label={t("Delete {name}", { name })} onClick={() => attempt(remove)} />
          </>
        )}
      </div>
    </li>
  );
}

/** Saves and set-ups, each with its picture and the ways to open it. */
export function Shelf({ entries, ...shared }: Props) {
  return (
    <ul class="shelf">
      {entries.map((entry) => (
        <Card key={keyOf(entry)} entry={entry} {...shared} />
      ))}
    </ul>
  );
}
