import { useSignal } from "@preact/signals";
import { MAX_SAVE_NAME_LENGTH } from "../../net";
import { api, type NamedSave, type OwnedRoom } from "../../rooms/api";
import { createRoom } from "../../rooms/create-room";
import { ago } from "../../widgets/ago";
import { confirmDanger, Dialog } from "../../widgets/dialog";
import { IconButton } from "../../widgets/icon";
import { messageOf } from "../../widgets/toasts";
import { useLoaded } from "../../widgets/use-loaded";
import "./saves.css";

/** Hands an archive to the browser's downloads. */
export function downloadArchive(archive: Blob, name: string): void {
  const href = URL.createObjectURL(archive);
  Object.assign(document.createElement("a"), { href, download: `${name || "table"}.baize` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function Saves({ room }: { room: OwnedRoom }) {
  const saves = useLoaded(() => api.saves(room));
  const name = useSignal("");
  const busy = useSignal(false);
  const failure = useSignal<unknown>(undefined);
  const attempt = async (work: () => Promise<unknown>) => {
    if (busy.value) return;
    busy.value = true;
    failure.value = undefined;
    try {
      await work();
      await saves.reload();
    } catch (error) {
      failure.value = error;
    }
    busy.value = false;
  };
  const save = async () => {
    const wanted = name.value.trim();
    const taken = saves.value?.some((other) => other.name === wanted);
    if (
      taken &&
      !(await confirmDanger(`Replace “${wanted}”?`, "The earlier save of this name is lost.", "Replace"))
    )
      return;
    await api.saveAs(room, wanted);
    name.value = "";
  };
  const remove = async ({ name }: NamedSave) => {
    if (await confirmDanger(`Delete “${name}”?`, "This cannot be undone.", "Delete save"))
      await api.deleteSave(room, name);
  };
  const problem = failure.value ?? saves.error;

  return (
    <Dialog title="Named saves">
      <p class="hint">The room keeps itself as you play. A named save holds a moment to come back to.</p>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(save);
        }}
      >
        <input
          class="input"
          aria-label="Name of the save"
          placeholder="Name this moment"
          required
          pattern=".*[^\s.].*"
          maxLength={MAX_SAVE_NAME_LENGTH}
          value={name}
          onInput={(event) => {
            name.value = event.currentTarget.value;
          }}
        />
        <button type="submit" class="button primary" aria-busy={busy.value}>
          Save
        </button>
      </form>
      {problem !== undefined && (
        <p class="problem" role="alert">
          {messageOf(problem)}
        </p>
      )}
      {!saves.value && !saves.error && <span class="spinner" />}
      {saves.value?.length === 0 && <p class="hint no-saves">No saves yet.</p>}
      <ul class="saves">
        {saves.value?.map((each) => (
          <li key={each.name} class="row">
            <span class="grow">
              <strong class="clip">{each.name}</strong> <span class="hint">{ago(Date.parse(each.time))}</span>
            </span>
            <IconButton
              shape="open"
              label={`Open ${each.name} as a new room`}
              onClick={() => attempt(async () => createRoom(await api.saved(room, each.name)))}
            />
            <IconButton
              shape="download"
              label={`Download ${each.name}`}
              onClick={() =>
                attempt(async () => downloadArchive(await api.savedArchive(room, each.name), each.name))
              }
            />
            <IconButton
              shape="trash"
              label={`Delete ${each.name}`}
              onClick={() => attempt(() => remove(each))}
            />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
