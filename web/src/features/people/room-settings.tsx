import { effect, useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { t } from "../../language";
import { builtIn } from "../../language/host";
import { MAX_LABEL_LENGTH, type Permission, type Settings } from "../../net";
import { keepRoom } from "../../rooms/kept";
import type { Table } from "../../table/table";
import { useRequest } from "../../table/use-request";
import { Dialog, openDialog } from "../../widgets/dialog";
import "./dialogs.css";

const permissionLabels: Record<Permission, string> = {
  move: t("Move pieces and play cards"),
  cards: t("Shuffle and deal"),
  peek: t("Peek and search"),
  spawn: t("Add and copy pieces"),
  delete: t("Delete pieces"),
  edit: t("Edit and attach pieces"),
  lock: t("Lock and claim"),
  undo: t("Undo"),
  chat: t("Chat and ping"),
  notes: t("Keep notes and scores"),
  sketch: t("Draw", undefined, "with a pen"),
  seat: t("Change seats"),
};

type Choices = Partial<Pick<Settings, "name" | "closed" | "denied">>;

function Tick({ label, on, set }: { label: string; on: boolean; set(on: boolean): void }) {
  return (
    <label class="tick row">
      <input type="checkbox" checked={on} onChange={(event) => set(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

function RoomSettings({ table }: { table: Table }) {
  const { send, refusal } = useRequest(table);
  // Choices show at once and build on each other, until the host has answered the last.
  const unanswered = useSignal<Choices>({});
  const waiting = useRef(0);
  const typed = useSignal<string | undefined>(undefined);
  const { name, closed = false, denied = [] } = { ...table.settings.value, ...unanswered.value };
  const choose = async (choices: Choices) => {
    unanswered.value = { ...unanswered.value, ...choices };
    waiting.current++;
    await send({ type: "configure", ...choices });
    waiting.current--;
    if (waiting.current === 0) unanswered.value = {};
  };
  const rename = () => {
    const wanted = typed.value?.trim();
    typed.value = undefined;
    if (wanted !== undefined && wanted !== name) void choose({ name: wanted });
  };
  return (
    <Dialog title={t("Room settings")}>
      <label class="field">
        <span>{t("Name")}</span>
        <input
          class="input"
          maxLength={MAX_LABEL_LENGTH}
          value={typed.value ?? name}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
          }}
          onChange={rename}
          onBlur={rename}
        />
      </label>
      {refusal}
      <fieldset>
        <legend>{t("Joining")}</legend>
        <Tick label={t("Anyone with the link can join")} on={!closed} set={(on) => choose({ closed: !on })} />
        {closed && (
          <p class="hint">
            {t("The room is closed. Those who have a place here can come back, and others can knock.")}
          </p>
        )}
      </fieldset>
      <fieldset>
        <legend>{t("Players may")}</legend>
        <div class="ticks">
          {Object.entries(permissionLabels).map(([kind, label]) => (
            <Tick
              key={kind}
              label={label}
              on={!denied.includes(kind)}
              set={(on) =>
                choose({ denied: on ? denied.filter((other) => other !== kind) : [...denied, kind] })
              }
            />
          ))}
        </div>
      </fieldset>
      <p class="hint">{t("Changes apply at once. Owners may always do everything.")}</p>
    </Dialog>
  );
}

/** An owner's say over the room: its name, who may join and what players may do. */
export function roomSettings(table: Table): void {
  const shared = {
    group: t("Room"),
    menu: "room",
    screenOnly: true,
    applies: () => table.me.peek().role === "owner",
  } as const;
  table.actions.add({
    ...shared,
    name: t("Room settings…"),
    icon: {
      outline: "M4 8h9M17 8h3M4 16h3M11 16h9M15 6a2 2 0 100 4 2 2 0 000-4zM9 14a2 2 0 100 4 2 2 0 000-4z",
    },
    order: 6,
    run: () => openDialog(<RoomSettings table={table} />),
  });
  const name = table.watch(() => table.replica.settings.name);
  const stop = effect(() => {
    document.title = [table.headline.value, builtIn(name.value) || t("Table"), "Baize"]
      .filter(Boolean)
      .join(" · ");
    keepRoom(table.id, { name: name.value });
  });
  table.closed.addEventListener("abort", stop);
}
