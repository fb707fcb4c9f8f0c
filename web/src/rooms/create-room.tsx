import { useSignal } from "@preact/signals";
import { t } from "../language";
import { closeDialog, Dialog, openDialog } from "../widgets/dialog";
import { preference, setPreference } from "../widgets/storage";
import { api, type Created, HttpError, roomLink } from "./api";
import { keepRoom } from "./kept";

function KeyDialog({ problem, entered }: { problem?: string; entered(key: string): void }) {
  const key = useSignal("");
  return (
    <Dialog title={t("This server needs a key")}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          entered(key.value.trim());
          closeDialog();
        }}
      >
        <p class="hint">
          {t("Whoever runs this server has the key for making rooms. The friends you invite need none.")}
        </p>
        <label class="field">
          <span>{t("Key")}</span>
          <input
            class="input"
            type="password"
            required
            autocomplete="off"
            onInput={(event) => {
              key.value = event.currentTarget.value;
            }}
          />
        </label>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" class="button primary">
          {t("Make the room")}
        </button>
      </form>
    </Dialog>
  );
}

function askForKey(problem?: string): Promise<string | undefined> {
  return new Promise((resolve) =>
    openDialog(<KeyDialog problem={problem} entered={resolve} />, () => resolve(undefined)),
  );
}

/** Makes a room of a built-in game, and goes there. */
export function createRoom(game: string): Promise<void> {
  return createRoomBy((key) => api.create(JSON.stringify({ game }), key));
}

/** Makes a room with nothing on its table, and goes there. */
export function createEmptyRoom(name: string): Promise<void> {
  return createRoomBy(async (key) => {
    const created = await api.create(JSON.stringify({ name, entities: [] }), key);
    keepRoom(created.id, { blank: true });
    return created;
  });
}

/**
 * Makes a room by a request, and goes there. It asks for the server's key if one is needed, and
 * returns without a room if none is given.
 */
export async function createRoomBy(request: (key: string) => Promise<Created>): Promise<void> {
  const { needsKey } = await api.server();
  let key = needsKey ? (preference("key") ?? (await askForKey())) : "";
  while (key !== undefined) {
    try {
      const { id, ownerToken, warnings, report } = await request(key);
      if (key) setPreference("key", key);
      keepRoom(id, { ownerToken, warnings: warnings ?? [], report });
      // The fragment carries the token even where the browser keeps nothing.
      location.assign(`${roomLink(id)}#owner=${ownerToken}`);
      return;
    } catch (error) {
      if (!needsKey || !(error instanceof HttpError) || ![401, 403].includes(error.status)) throw error;
      setPreference("key", undefined);
      key = await askForKey(error.message);
    }
  }
}
