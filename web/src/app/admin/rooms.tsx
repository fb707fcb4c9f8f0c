import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../../language";
import { roomLink } from "../../rooms/api";
import { CopyField } from "../../widgets/clipboard";
import { confirmDanger, Dialog, openDialog } from "../../widgets/dialog";
import { IconButton } from "../../widgets/icon";
import { messageOf, toastError } from "../../widgets/toasts";
import { useLoaded } from "../../widgets/use-loaded";
import { roomIn } from "../room/link";
import type { AdminApi, ListedRoom } from "./api";
import { lastUse, matches, sizeOf } from "./listing";

const SHOWN_AT_ONCE = 20;

interface RowProps {
  admin: AdminApi;
  origin?: string;
  room: ListedRoom;
  expirySeconds: number;
  /** The id in the room's link, if it was found by that. */
  link?: string;
  changed(): void;
}

function RoomRow({ admin, origin, room, expirySeconds, link, changed }: RowProps) {
  const name = room.name || t("Untitled room");
  const act = (change: () => Promise<unknown>) => () => change().catch(toastError).then(changed);
  const remove = async () => {
    const text = room.open
      ? t(
          "The table and its named saves are deleted for everyone. Its players are sent away. This cannot be undone.",
        )
      : t("The table and its named saves are deleted for everyone. This cannot be undone.");
    if (await confirmDanger(t("Delete “{name}”?", { name }), text, t("Delete room")))
      await admin.deleteRoom(room.id);
  };
  const replaceLink = async () => {
    const text = t(
      "The old owner link stops working, and its owners become players. The room's log says so.",
    );
    if (!(await confirmDanger(t("New owner link for “{name}”?", { name }), text, t("Replace the link"))))
      return;
    const { id, ownerToken } = await admin.ownerLink(room.id, link);
    openDialog(
      <Dialog title={t("The owner link of “{name}”", { name })}>
        <p class="hint">{t("Send it to the room's owner alone. It is shown only once.")}</p>
        <CopyField label={t("Owner link")} link={`${roomLink(id, origin)}#owner=${ownerToken}`} primary />
      </Dialog>,
    );
  };
  const facts = [
    sizeOf(room.bytes),
    lastUse(room, expirySeconds),
    room.member && t("Made by {name}", { name: room.member }),
  ];
  return (
    <li class="row">
      <div class="grow">
        <strong class="clip">{name}</strong>
        <span class="hint">
          {facts.filter(Boolean).join(" · ")} · <code>{room.id.slice(0, 10)}</code>
        </span>
      </div>
      <div class="row">
        <label class="row hint admin-keep">
          <input type="checkbox" checked={room.kept} onChange={act(() => admin.keep(room.id, !room.kept))} />
          {t("Keep for good")} <span class="unseen">{name}</span>
        </label>
        <IconButton
          shape="crown"
          label={t("New owner link for {name}", { name })}
          onClick={act(replaceLink)}
        />
        <IconButton shape="trash" label={t("Delete {name}", { name })} onClick={act(remove)} />
      </div>
    </li>
  );
}

/** Asks the server whose link it is, since the list has no links. It is null until that is known. */
function useRoomAt(admin: AdminApi, link: string | undefined): string | undefined | null {
  const found = useSignal<{ link: string; id?: string } | undefined>(undefined);
  useEffect(() => {
    if (!link) return;
    const timer = setTimeout(async () => {
      const answer = await admin
        .rooms(link)
        .catch((error) => void (error.status !== 404 && toastError(error)));
      found.value = { link, id: answer?.rooms[0]?.id };
    }, 200);
    return () => clearTimeout(timer);
  }, [link]);
  return found.value?.link === link ? found.value?.id : null;
}

export function Rooms({ admin, origin }: { admin: AdminApi; origin?: string }) {
  const { value: all, error, reload } = useLoaded(() => admin.rooms());
  const [search, order, most] = [useSignal(""), useSignal("use"), useSignal(SHOWN_AT_ONCE)];
  const link = roomIn(/\/r\/[^/]*\/?$/.exec(search.value)?.[0] ?? "");
  const linked = useRoomAt(admin, link);
  const found = (all?.rooms ?? []).filter((room) =>
    link ? room.id === linked : matches(room, search.value),
  );
  if (order.value === "size") found.sort((a, b) => b.bytes - a.bytes);
  if (order.value === "idle") found.reverse();
  return (
    <section class="stack" aria-labelledby="admin-rooms">
      <div class="row">
        <h2 id="admin-rooms">{t("Rooms")}</h2>
        <p class="hint grow">
          {all &&
            t("{count}, in {size} of {most}", {
              count: all.rooms.length,
              size: sizeOf(all.bytes),
              most: sizeOf(all.maxBytes),
            })}
        </p>
        <button type="button" class="button quiet" onClick={reload}>
          {t("Refresh")}
        </button>
      </div>
      {error !== undefined && (
        <p class="problem" role="alert">
          {messageOf(error)}
        </p>
      )}
      <div class="row">
        <input
          class="input"
          type="search"
          aria-label={t("Find a room")}
          placeholder={t("Name, member or link")}
          onInput={(event) => {
            search.value = event.currentTarget.value;
          }}
        />
        <select
          class="input"
          aria-label={t("Order")}
          onChange={(event) => {
            order.value = event.currentTarget.value;
          }}
        >
          <option value="use">{t("Last used")}</option>
          <option value="idle">{t("Longest idle")}</option>
          <option value="size">{t("Largest")}</option>
        </select>
      </div>
      {all && found.length > 0 && (
        <ul class="admin-list">
          {found.slice(0, most.value).map((room) => (
            <RoomRow
              key={room.id}
              {...{ admin, origin, room, link }}
              expirySeconds={all.expirySeconds}
              changed={reload}
            />
          ))}
        </ul>
      )}
      {all && found.length === 0 && !(link && linked === null) && (
        <p class="hint">
          {all.rooms.length > 0 ? t("No room matches that.") : t("Nobody has made a room yet.")}
        </p>
      )}
      {found.length > most.value && (
        <button
          type="button"
          class="button"
          onClick={() => {
            most.value += 5 * SHOWN_AT_ONCE;
          }}
        >
          {t("Show more of {count}", { count: found.length })}
        </button>
      )}
    </section>
  );
}
