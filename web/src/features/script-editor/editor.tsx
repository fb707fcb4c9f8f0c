import type { Signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../language";
import { keyCaption } from "../../language/keys";
import type { ListedScript } from "../../net";
import type { Table } from "../../table/table";
import { LANGUAGE_NAMES } from "./code";
import { ConsoleLine, consoleLines, isError } from "./console";
import { Desk } from "./desk";
import { queryOf } from "./library";
import type { Wanted } from "./wanted";

const mostErrors = 3;

function Chooser({ table, desk, open }: { table: Table; desk: Desk; open(wanted: Wanted): void }) {
  const [opened, drafts] = [desk.opened.value, desk.library.drafts.value];
  table.selection.ids.value;
  const [selected] = table.selection.entities;
  const known: ListedScript[] = [
    ...desk.listed.value,
    ...Object.values(drafts),
    ...(opened ? [opened.text] : []),
  ];
  if (selected)
    known.push({ piece: selected.id, name: t("Selected: {name}", { name: table.nameOf(selected) }) });
  const scripts = new Map(known.map((script) => [queryOf(script), script]));
  return (
    <select
      class="input grow"
      aria-label={t("Script")}
      value={opened?.key}
      onChange={({ currentTarget }) => open({ script: scripts.get(currentTarget.value) ?? {} })}
    >
      {[...scripts].map(([key, { name, guid }]) => (
        <option key={key} value={key}>
          {[name, guid && guid !== name && `(${guid})`, drafts[key] && `· ${t("not applied")}`]
            .filter(Boolean)
            .join(" ")}
        </option>
      ))}
    </select>
  );
}

function Errors({ table, desk, open }: { table: Table; desk: Desk; open(wanted: Wanted): void }) {
  table.revision.value;
  const after = desk.appliedAfter.value;
  const errors =
    after === undefined ? [] : consoleLines(table).filter((line) => line.n > after && isError(line));
  return (
    <ul class="script-errors" aria-label={t("Errors")} aria-live="polite">
      {desk.problem.value && <li class="problem">{desk.problem.value}</li>}
      {errors.slice(0, mostErrors).map((line) => (
        <ConsoleLine key={line.n} line={line} open={open} />
      ))}
    </ul>
  );
}

/** Returns the editor's tab, which shows what is `wanted`. */
export function editorFor(table: Table, wanted: Signal<Wanted | undefined>): ComponentType {
  const desk = new Desk(table);
  const open = (next: Wanted) => {
    wanted.value = next;
  };
  let followed: Wanted | undefined;
  return () => {
    const holder = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => holder.current?.replaceChildren(desk.code.element), []);
    const asked = wanted.value;
    useEffect(() => {
      void desk.open(asked && asked !== followed ? asked : { script: desk.opened.peek()?.text ?? {} });
      followed = asked;
    }, [asked]);
    const ready = desk.opened.value !== undefined;
    return (
      <>
        <div class="row">
          <Chooser table={table} desk={desk} open={open} />
          {(["script", "ui"] as const).map((language) => (
            <button
              key={language}
              type="button"
              class="button"
              aria-pressed={desk.language.value === language}
              onClick={() => desk.show(language)}
            >
              {LANGUAGE_NAMES[language]}
            </button>
          ))}
        </div>
        <div ref={holder} class="script-holder" />
        <Errors table={table} desk={desk} open={open} />
        <div class="row">
          <span class="hint grow">
            {desk.draft.value && t("Not applied yet. This browser keeps your changes.")}
          </span>
          {desk.draft.value && (
            <button type="button" class="button quiet" onClick={() => desk.discard()}>
              {t("Discard")}
            </button>
          )}
          <button
            type="button"
            class="button primary"
            title={keyCaption("Ctrl+S")}
            disabled={!ready || desk.busy.value}
            onClick={() => desk.apply()}
          >
            {t("Apply and reload")}
          </button>
        </div>
      </>
    );
  };
}
