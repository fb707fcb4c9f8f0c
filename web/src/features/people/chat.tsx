import { Fragment } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { locale, t } from "../../language";
import type { LogLine } from "../../net";
import { spoken } from "../../table/rolls";
import { hasRoom } from "../../table/side";
import type { Table } from "../../table/table";
import { Composer } from "./composer";
import { Line } from "./line";
import { filtered, type Topic } from "./lines";
import { useScrollback } from "./scrollback";
import { Talk } from "./talk";
import "./chat.css";

const bubble = { outline: "M4 5h16v11h-9l-4.5 4v-4H4zM8 9h8M8 12.2h5" };
const day = new Intl.DateTimeFormat(locale, { weekday: "long", day: "numeric", month: "long" });
const dayOf = (time: number) => new Date(time).toDateString();

const topicNames: Record<Topic, string> = {
  Everything: t("Everything"),
  Chat: t("Chat"),
  Rolls: t("Rolls"),
  Play: t("Play", undefined, "what players did, in the log"),
};

interface Props {
  table: Table;
  talk: Talk;
}

function Entry({ table, line, unseen }: { table: Table; line: LogLine; unseen?: boolean }) {
  const lookBack = () => {
    if (!hasRoom()) table.side.close();
    table.lookBack?.(line.time);
  };
  const content = useMemo(
    () => <Line line={line} seats={table.replica.settings.seats} lookBack={lookBack} />,
    [line],
  );
  return <div class={unseen ? "unseen" : undefined}>{content}</div>;
}

/** Shows the latest lines for a while. The others stay in the live region, so a screen reader says each once. */
function Latest({ table, talk }: Props) {
  const recent = new Set(talk.recent.value.map(({ line }) => line));
  const all = talk.lines.value;
  return (
    <div class="chat">
      <div class="log" role="log" aria-label={t("Chat and log")}>
        {[
          ...new Set([
            ...[...recent].filter((line) => all.lastIndexOf(line) < all.length - 30),
            ...all.slice(-30),
          ]),
        ].map((line) => (
          <Entry key={`${line.n} ${line.time}`} table={table} line={line} unseen={!recent.has(line)} />
        ))}
      </div>
    </div>
  );
}

function Filter({ talk }: { talk: Talk }) {
  return (
    <div class="row log-filter">
      <select
        class="input"
        aria-label={t("Show")}
        value={talk.topic}
        onChange={(event) => {
          talk.topic.value = event.currentTarget.value as Topic;
        }}
      >
        {Object.entries(topicNames).map(([topic, name]) => (
          <option key={topic} value={topic}>
            {name}
          </option>
        ))}
      </select>
      <input
        class="input"
        type="search"
        aria-label={t("Search the log")}
        placeholder={t("Search the log")}
        value={talk.search}
        onInput={(event) => {
          talk.search.value = event.currentTarget.value;
        }}
      />
    </div>
  );
}

function Chat({ table, talk }: Props) {
  const [all, topic, search] = [talk.lines.value, talk.topic.value, talk.search.value];
  const matching = useMemo(() => filtered(all, topic, search), [all, topic, search]);
  const { moreLog } = table.replica;
  const back = useScrollback(matching, moreLog, `${topic} ${search}`);
  const { lines, earlier, following } = back;
  const wantsAll = back.needsAll || topic !== "Everything" || search !== "";
  useEffect(() => {
    if (wantsAll && moreLog) void table.client.send({ type: "wholeLog" });
  }, [wantsAll, moreLog]);
  const follow = () => {
    following.value = true;
  };
  const sent = () => {
    talk.showAll();
    follow();
  };
  return (
    <div class="chat open">
      <Filter talk={talk} />
      <div
        ref={back.box}
        class="log"
        role="log"
        aria-label={t("Chat and log")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: keys scroll it.
        tabIndex={0}
        data-keys
        onScroll={back.onScroll}
      >
        {earlier && (
          <button type="button" class="button quiet" onClick={back.showEarlier}>
            {t("Earlier lines")}
          </button>
        )}
        {lines.length === 0 && !earlier && <p class="hint day">{t("No line fits.")}</p>}
        {lines.map((line, at) => (
          <Fragment key={`${line.n} ${line.time}`}>
            {dayOf(line.time) !== dayOf(lines[at - 1]?.time ?? Date.now()) && (
              <p class="hint day">{day.format(line.time)}</p>
            )}
            <Entry table={table} line={line} />
          </Fragment>
        ))}
      </div>
      {!following.value && (
        <button type="button" class="button to-latest" onClick={follow}>
          {t("Latest lines")}
        </button>
      )}
      <Composer table={table} talk={talk} sent={sent} />
    </div>
  );
}

/** The chat and the log of who did what. Closed, it still shows the latest lines for a while. */
export function chat(table: Table): void {
  const talk = new Talk(table);
  const inHeadset = () => {
    const text = table.replica.log.slice(-60).map(spoken);
    return {
      title: t("Log and chat"),
      text: text.length > 0 ? text : [t("Nothing has happened yet.")],
      latest: true,
    };
  };
  const View = () => <Chat table={table} talk={talk} />;
  table.side.add({ name: t("Chat"), icon: bubble, order: 0, View, unread: talk.unread, inHeadset });
  table.actions.add({
    name: t("Chat"),
    group: t("Room"),
    keys: ["T"],
    run: () => table.side.open(t("Chat")),
  });
  table.slots.add("right", () => (talk.open.value ? null : <Latest table={table} talk={talk} />), 90);
}
