import { useSignal } from "@preact/signals";
import { t } from "../../language";
import { MAX_SAVE_NAME_LENGTH } from "../../net";
import { api, type OwnedRoom } from "../../rooms/api";
import { ownedRoom } from "../../rooms/kept";
import { allEntries, type Entry, entriesOf } from "../../rooms/library/entries";
import { Shelf } from "../../rooms/library/shelf";
import type { Table } from "../../table/table";
import { confirmDanger } from "../../widgets/dialog";
import { messageOf } from "../../widgets/toasts";
import { useLoaded } from "../../widgets/use-loaded";

function Problem({ error }: { error: unknown }) {
  return error === undefined ? null : (
    <p class="problem" role="alert">
      {messageOf(error)}
    </p>
  );
}

function SaveForm({ room, entries, saved }: { room: OwnedRoom; entries: Entry[]; saved(): Promise<void> }) {
  const name = useSignal("");
  const busy = useSignal(false);
  const failure = useSignal<unknown>(undefined);
  const save = async (wanted: string) => {
    const taken = entries.some(({ save }) => save?.name === wanted);
    if (
      taken &&
      !(await confirmDanger(
        t("Replace “{name}”?", { name: wanted }),
        t("The earlier save of this name is lost."),
        t("Replace"),
      ))
    )
      return;
    await api.saveAs(room, wanted);
    name.value = "";
    await saved();
  };
  const submit = async (event: Event) => {
    event.preventDefault();
    if (busy.value) return;
    busy.value = true;
    failure.value = await save(name.value.trim()).catch((error: unknown) => error);
    busy.value = false;
  };
  return (
    <>
      <form class="row" onSubmit={submit}>
        <input
          class="input"
          aria-label={t("Name of the save")}
          placeholder={t("Name this moment")}
          required
          pattern=".*[^\s.].*"
          maxLength={MAX_SAVE_NAME_LENGTH}
          data-default={matchMedia("(pointer: fine)").matches}
          value={name}
          onInput={(event) => {
            name.value = event.currentTarget.value;
          }}
        />
        <button type="submit" class="button primary" aria-busy={busy.value}>
          {t("Save")}
        </button>
      </form>
      <Problem error={failure.value} />
    </>
  );
}

/** This room's saves, with the way to make one, and those of the owner's other rooms. */
export function Saves({ table, play }: { table: Table; play(entry: Entry): Promise<void> }) {
  const room = ownedRoom(table.id);
  const own = useLoaded(() => entriesOf(room, table.replica.settings.name));
  const others = useLoaded(() => allEntries(room.id));
  const sections = [
    [t("This room"), own.value?.filter(({ save }) => !save?.automatic), own],
    [t("Kept automatically"), own.value?.filter(({ save }) => save?.automatic), own],
    [t("Your other rooms"), others.value, others],
  ] as const;
  return (
    <>
      <SaveForm room={room} entries={own.value ?? []} saved={own.reload} />
      <Problem error={own.error ?? others.error} />
      {!own.value && !own.error && <span class="spinner" />}
      {own.value?.length === 0 && (
        <p class="hint no-saves">
          {t("The room keeps itself as you play. A named save holds a moment to come back to.")}
        </p>
      )}
      {sections.map(
        ([title, entries, from]) =>
          entries &&
          entries.length > 0 && (
            <section key={title} class="stack tight" aria-label={title}>
              <h3>{title}</h3>
              <Shelf entries={entries} namesRooms={from === others} play={play} deleted={from.reload} />
            </section>
          ),
      )}
    </>
  );
}
