import { computed, signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../language";
import type { LogLine } from "../../net";
import { textOf } from "../../table/log-text";
import { scriptMessageOf } from "../../table/script-message";
import type { Table } from "../../table/table";
import { RichText } from "../../widgets/rich-text";
import type { Wanted } from "./wanted";
import "./script-editor.css";

const TAB = t("Console");

export const isError = (line: LogLine) => line.error === true;

export const consoleLines = ({ replica }: Table) =>
  replica.log.filter(({ key }) => key?.startsWith("scripts."));

/** The place in a script that a line names, if it does. */
function placeOf({ values }: LogLine): Wanted | undefined {
  const { guid, line, language } = (values ?? {}) as { guid?: string; line?: number; language?: string };
  return line
    ? { script: guid ? { guid } : {}, line, language: language === "ui" ? "ui" : "script" }
    : undefined;
}

export function ConsoleLine({ line, open }: { line: LogLine; open(wanted: Wanted): void }) {
  const [message, place] = [scriptMessageOf(line), placeOf(line)];
  return (
    <li class={isError(line) ? "console-line failed" : "console-line"}>
      {place ? (
        <button type="button" title={t("Show the line")} onClick={() => open(place)}>
          {line.text}
        </button>
      ) : (
        <RichText spans={message?.spans ?? [{ text: textOf(line) }]} />
      )}
    </li>
  );
}

/** Adds a tab with what a room's scripts have printed, and their errors. */
export function addConsole(table: Table, open: (wanted: Wanted) => void): void {
  const newest = table.watch(() => consoleLines(table).at(-1));
  const read = signal(0);
  const unread = computed(() => {
    const since = read.value;
    return newest.value ? consoleLines(table).filter((line) => isError(line) && line.time > since).length : 0;
  });
  const View = () => {
    const last = newest.value;
    const list = useRef<HTMLUListElement>(null);
    const following = useRef(true);
    useLayoutEffect(() => {
      if (following.current) list.current?.scrollTo({ top: list.current.scrollHeight });
    }, [last]);
    useEffect(() => {
      read.value = last?.time ?? 0;
    }, [last]);
    if (!last)
      return <p class="hint">{t("What this table's scripts print, and their errors, will show here.")}</p>;
    return (
      <ul
        ref={list}
        class="console"
        aria-label={t("What scripts have printed")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: keys scroll it
        tabIndex={0}
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
          following.current = scrollTop + clientHeight > scrollHeight - 20;
        }}
      >
        {consoleLines(table).map((line) => (
          <ConsoleLine key={line.n} line={line} open={open} />
        ))}
      </ul>
    );
  };
  const scripted = () => newest.value !== undefined || table.replica.records("widgets").size > 0;
  const offered = table.watch(() => table.me.value.role === "owner" && scripted());
  table.side.add({ name: TAB, icon: { outline: "M4 6l6 6-6 6M12 18h8" }, order: 90, View, offered, unread });
}
