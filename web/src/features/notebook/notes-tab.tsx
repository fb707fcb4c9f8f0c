import type { Signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { locale, t } from "../../language";
import { MAX_TAB_TITLE_LENGTH, type NotebookTab, type Seat } from "../../net";
import { maySend } from "../../predict/permit";
import { sitterName } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { ask, confirmDanger } from "../../widgets/dialog";
import { Icon, IconButton } from "../../widgets/icon";
import { showText } from "./caret";
import type { Draft, Drafts } from "./drafts";
import { titleOf } from "./title";
import "./notes-tab.css";

interface Props {
  table: Table;
  drafts: Drafts;
  chosen: Signal<string | undefined>;
}

/** Asks who may read a new note. The answer is no seats for everyone. */
function askReaders({ me, replica }: Table): Promise<Seat[] | undefined> {
  const { seat, team } = me.peek();
  if (!seat) return Promise.resolve([]);
  const mates = [...replica.players.values()].flatMap(
    (player) => (team && player.team === team && player.seat) || [],
  );
  return ask(t("A new note"), t("Who may read it and write in it?"), [
    { label: t("Only me"), value: [seat] },
    ...(mates.length > 1 ? [{ label: t("My team"), value: mates }] : []),
    { label: t("Everyone"), value: [], tone: "primary" as const },
  ]);
}

function readersOf({ replica, me }: Table, { seats = [] }: NotebookTab): string {
  const names = seats.map((seat) =>
    seat === me.value.seat ? t("you", undefined, "among a note's readers") : sitterName(replica, seat),
  );
  return names.length > 0
    ? t("Only {names} can read this", { names: new Intl.ListFormat(locale).format(names) })
    : t("Everyone can read this");
}

function Note({ table, drafts, tab }: Omit<Props, "chosen"> & { tab: Draft }) {
  table.revision.value;
  const writes = maySend(table.sight, "saveTab");
  const unsaved = tab.id in drafts.all.value;
  const title = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (tab.revision === 1 && !tab.text && table.side.requests.peek() > 0) title.current?.select();
  }, [tab.id]);
  const body = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const field = body.current;
    if (!field) return;
    // A text that has only moved to a new note is still being typed.
    const another = field.dataset.of !== tab.id && field.value !== tab.text;
    field.dataset.of = tab.id;
    showText(field, tab.text);
    if (another) field.scrollTop = 0;
  }, [tab.id, tab.text]);
  const discard = async () => {
    if (await confirmDanger(t("Discard your changes?"), t("What has not been saved is lost."), t("Discard")))
      drafts.drop(tab.id);
  };
  const share = async () => {
    if (
      !(await confirmDanger(t("Share this note?"), t("Everyone in the room can then read it."), t("Share")))
    )
      return;
    await drafts.save();
    const { id, revision, title, text } = table.replica.records("notebook").get(tab.id) ?? tab;
    await table.send({ type: "saveTab", id, revision, title, text, seats: [] });
  };
  const remove = async () => {
    if (
      !(await confirmDanger(
        t("Delete “{name}”?", { name: titleOf(tab) }),
        t("It goes for all who can read it. This cannot be undone."),
        t("Delete"),
      ))
    )
      return;
    drafts.drop(tab.id);
    if (table.replica.records("notebook").has(tab.id)) await table.send({ type: "deleteTab", id: tab.id });
  };
  // The host tidies a title, which must not happen under the cursor.
  const typing = document.activeElement === title.current && title.current?.dataset.of === tab.id;
  return (
    <>
      <input
        ref={title}
        class="note-title"
        aria-label={t("Title")}
        data-of={tab.id}
        maxLength={MAX_TAB_TITLE_LENGTH}
        readOnly={!writes}
        value={typing ? title.current?.value : tab.title && titleOf(tab)}
        onInput={(event) => drafts.edit(tab, { title: event.currentTarget.value })}
        onBlur={() => drafts.save()}
        enterKeyHint="next"
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          body.current?.focus();
        }}
      />
      <textarea
        ref={body}
        class="input note-text"
        aria-label={t("Text")}
        placeholder={writes ? t("Write here. It is saved as you type.") : ""}
        readOnly={!writes}
        onInput={(event) => drafts.edit(tab, { text: event.currentTarget.value })}
        onBlur={() => drafts.save()}
      />
      {tab.problem && (
        <p class="problem" role="alert">
          {t("Not saved. {problem} Your text stays here meanwhile.", { problem: tab.problem })}
        </p>
      )}
      <div class="row note-foot">
        <span class="hint grow clip">{unsaved && !tab.problem ? t("Saving…") : readersOf(table, tab)}</span>
        {tab.problem && <IconButton shape="turnLeft" label={t("Discard your changes")} onClick={discard} />}
        {writes && tab.seats && (
          <IconButton shape="people" label={t("Share with everyone")} onClick={share} />
        )}
        {writes && <IconButton shape="trash" label={t("Delete the note")} onClick={remove} />}
      </div>
    </>
  );
}

/** The notebook's tabs, and the chosen one to read and write. */
export function NotesTab({ table, drafts, chosen }: Props) {
  table.revision.value;
  const known = new Map<string, Draft>([
    ...table.replica.records("notebook"),
    ...Object.entries(drafts.all.value),
  ]);
  const tab = known.get(chosen.value ?? "") ?? [...known.values()][0];
  const writes = maySend(table.sight, "saveTab");
  const add = async () => {
    const seats = await askReaders(table);
    const result = seats && (await table.send({ type: "saveTab", title: "", text: "", seats }));
    if (result?.ok) chosen.value = result.id;
  };
  if (!tab) {
    return (
      <div class="stack notes-empty">
        <p class="hint">{t("Keep house rules, bids or a secret plan here.")}</p>
        {writes && (
          <button type="button" class="button" onClick={add}>
            <Icon shape="plus" /> {t("New note")}
          </button>
        )}
      </div>
    );
  }
  return (
    <>
      <div class="row">
        <ul class="note-list grow" aria-label={t("Notes")}>
          {[...known.values()].map(({ id, title, seats }) => (
            <li key={id}>
              <button
                type="button"
                class="row"
                aria-pressed={id === tab.id}
                ref={(button) => {
                  if (id === tab.id) button?.scrollIntoView({ block: "nearest", inline: "nearest" });
                }}
                onClick={() => {
                  chosen.value = id;
                }}
              >
                {seats && <Icon shape="lock" />}
                <span class="clip">{titleOf({ title })}</span>
              </button>
            </li>
          ))}
        </ul>
        {writes && <IconButton shape="plus" label={t("New note")} onClick={add} />}
      </div>
      <Note table={table} drafts={drafts} tab={tab} />
    </>
  );
}
