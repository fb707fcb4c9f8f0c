import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../../language";
import { builtIn } from "../../language/host";
import { api, inviteOrigins, roomLink } from "../../rooms/api";
import { deleteRoom } from "../../rooms/delete-room";
import { forgetRoom, type KeptRoom, keptRooms } from "../../rooms/kept";
import { ago } from "../../widgets/ago";
import { copyLink } from "../../widgets/clipboard";
import { confirmDanger } from "../../widgets/dialog";
import { IconButton } from "../../widgets/icon";
import { toastError } from "../../widgets/toasts";
import { useLoaded } from "../../widgets/use-loaded";
import { MyLibrary } from "./my-library";

const firstShown = 3;

async function forget(room: KeptRoom, name: string): Promise<void> {
  const text = t("The room stays on the server, but you will need its owner link to be its owner again.");
  if (!room.ownerToken || (await confirmDanger(t("Forget “{name}”?", { name }), text, t("Forget room"))))
    forgetRoom(room.id);
}

function RoomRow({ room, origin, changed }: { room: KeptRoom; origin?: string; changed(): void }) {
  const { id, ownerToken } = room;
  const name = builtIn(room.name) || t("Untitled room");
  return (
    <li class="my-room row">
      <a class="grow" href={roomLink(id)}>
        <span class="row">
          <strong class="clip">{name}</strong>
          {ownerToken && <span class="badge">{t("Owner")}</span>}
        </span>
        <span class="hint clip">
          {room.identity
            ? t("Played as {name} {when}", { name: room.identity.name, when: ago(room.visited) })
            : t("Opened {when}", { when: ago(room.visited) })}
        </span>
      </a>
      <IconButton
        shape="link"
        label={t("Copy the link to {name}", { name })}
        onClick={() => copyLink(roomLink(id, origin))}
      />
      {ownerToken && (
        <IconButton
          shape="trash"
          label={t("Delete {name}", { name })}
          onClick={() => deleteRoom({ id, ownerToken }, name).then(changed, toastError)}
        />
      )}
      <IconButton
        shape="close"
        label={t("Forget {name}", { name })}
        onClick={() => forget(room, name).then(changed)}
      />
    </li>
  );
}

/** The rooms that this browser has made or joined, and their saves. A newcomer sees nothing of it. */
export function MyRooms() {
  const rooms = useSignal(keptRooms());
  const showsAll = useSignal(false);
  const [origin] = inviteOrigins(useLoaded(api.server).value);
  const refresh = () => {
    rooms.value = keptRooms();
  };
  useEffect(() => {
    const watching = new AbortController();
    for (const event of ["storage", "pageshow"])
      addEventListener(event, refresh, { signal: watching.signal });
    return () => watching.abort();
  }, []);
  if (rooms.value.length === 0) return null;
  const shown = showsAll.value ? rooms.value : rooms.value.slice(0, firstShown);
  return (
    <>
      <section class="stack" aria-labelledby="my-rooms">
        <div class="row">
          <h2 id="my-rooms" class="grow">
            {t("My rooms")}
          </h2>
          {shown.length < rooms.value.length && (
            <button
              type="button"
              class="button quiet"
              onClick={() => {
                showsAll.value = true;
              }}
            >
              {t("Show all {count}", { count: rooms.value.length })}
            </button>
          )}
        </div>
        <ul class="my-rooms">
          {shown.map((room) => (
            <RoomRow key={room.id} room={room} origin={origin} changed={refresh} />
          ))}
        </ul>
      </section>
      <MyLibrary rooms={rooms.value.length} checked={refresh} />
    </>
  );
}
