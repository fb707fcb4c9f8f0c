import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { LogLine } from "../../net";
import { spoken } from "../../table/rolls";
import type { Table } from "../../table/table";
import { Composer } from "./composer";
import { Line } from "./line";
import { filtered, type Topic, topics } from "./lines";
import { Talk } from "./talk";
import "./chat.css";

const bubble = { outline: "M4 5h16v11h-9l-4.5 4v-4H4zM8 9h8M8 12.2h5" };
/** How many more lines are drawn each time that the player reaches the top. */
const leaf = 200;
const day = new Intl.DateTimeFormat(undefined, { weekday: "long", day: "numeric", month: "long" });
const dayOf = (time: number) => new Date(time).toDateString();

interface Props {
  table: Table;
  talk: Talk;
}

function Entry({ table, line, unseen }: { table: Table; line: LogLine; unseen?: boolean }) {
  const content = useMemo(() => <Line line={line} seats={table.replica.settings.seats} />, [line]);
  return <div class={unseen ? "unseen" : undefined}>{content}</div>;
}

/** Shows the latest lines for a while. The others stay in the live region, so a screen reader says each once. */
function Latest({ table, talk }: Props) {
  const recent = new Set(talk.recent.value.map(({ line }) => line));
  const all = talk.lines.value;
  return (
    <div class="chat">
      <div class="log" role="log" aria-label="Chat and log">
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
        aria-label="Show"
        value={talk.topic}
        onChange={(event) => {
          talk.topic.value = event.currentTarget.value as Topic;
        }}
      >
        {Object.keys(topics).map((topic) => (
          <option key={topic}>{topic}</option>
        ))}
      </select>
      <input
        class="input"
        type="search"
        aria-label="Search the log"
        placeholder="Search the log"
        value={talk.search}
        onInput={(event) => {
          talk.search.value = event.currentTarget.value;
        }}
      />
    </div>
  );
}

function Chat({ table, talk }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  /** Pixels from the top of the view to the end of the log, while earlier lines are on their way. */
  const anchor = useRef<number | undefined>(undefined);
  const following = useRef(true);
  const drawn = useSignal(leaf);
  const [all, topic, search] = [talk.lines.value, talk.topic.value, talk.search.value];
  const matching = useMemo(() => filtered(all, topic, search), [all, topic, search]);
  const lines = matching.slice(-drawn.value);
  const { moreLog } = table.replica;
  const wantsAll = drawn.value > leaf || topic !== "Everything" || search !== "";
  useEffect(() => {
    if (wantsAll && moreLog) void table.client.send({ type: "wholeLog" });
  }, [wantsAll, moreLog]);
  useLayoutEffect(() => {
    following.current = true;
  }, [topic, search]);
  useLayoutEffect(() => {
    const box = scroller.current;
    if (following.current) box?.scrollTo(0, box.scrollHeight);
    else if (anchor.current !== undefined) box?.scrollTo(0, box.scrollHeight - anchor.current);
    if (!moreLog) anchor.current = undefined;
  }, [matching, drawn.value]);
  const earlier = lines.length < matching.length || moreLog;
  const showEarlier = () => {
    const { scrollHeight = 0, scrollTop = 0 } = scroller.current ?? {};
    [anchor.current, following.current] = [scrollHeight - scrollTop, false];
    drawn.value += leaf;
  };
  const sent = () => {
    [talk.topic.value, talk.search.value, following.current] = ["Everything", "", true];
  };
  return (
    <div class="chat open">
      <Filter talk={talk} />
      <div
        ref={scroller}
        class="log"
        role="log"
        aria-label="Chat and log"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: keys scroll it.
        tabIndex={0}
        data-keys
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < 24;
          if (scrollTop < 24 && !following.current && earlier && anchor.current === undefined) showEarlier();
        }}
      >
        {earlier && (
          <button type="button" class="button quiet" onClick={showEarlier}>
            Earlier lines
          </button>
        )}
        {lines.length === 0 && !earlier && <p class="hint day">No line fits.</p>}
        {lines.map((line, at) => (
          <Fragment key={`${line.n} ${line.time}`}>
            {dayOf(line.time) !== dayOf(lines[at - 1]?.time ?? Date.now()) && (
              <p class="hint day">{day.format(line.time)}</p>
            )}
            <Entry table={table} line={line} />
          </Fragment>
        ))}
      </div>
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
      title: "Log and chat",
      text: text.length > 0 ? text : ["Nothing has happened yet."],
      latest: true,
    };
  };
  const View = () => <Chat table={table} talk={talk} />;
  table.side.add({ name: "Chat", icon: bubble, order: 0, View, unread: talk.unread, inHeadset });
  table.actions.add({ name: "Chat", group: "Room", keys: ["T"], run: () => table.side.open("Chat") });
  table.slots.add("right", () => (talk.open.value ? null : <Latest table={table} talk={talk} />), 90);
}
