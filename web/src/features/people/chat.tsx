import { computed, effect, signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type LogLine, MAX_CHAT_LENGTH } from "../../net";
import { isDenied } from "../../predict/permit";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import { Line } from "./line";
import { type Recent, withRecent } from "./lines";
import "./chat.css";

const bubble = { outline: "M4 5h16v11h-9l-4.5 4v-4H4zM8 9h8M8 12.2h5" };

/** What the chat shows. It outlasts the panel's being closed. */
class Talk {
  readonly open;
  readonly lines = signal<readonly LogLine[]>([]);
  readonly recent = signal<readonly Recent[]>([]);
  readonly unread = signal(0);
  readonly draft = signal("");
  private timer = 0;

  constructor({ replica, client, closed, side }: Table) {
    this.open = computed(() => side.shown.value?.name === "Chat");
    this.lines.value = [...replica.log];
    replica.on("log", (line) => {
      this.lines.value = [...replica.log];
      this.showRecent(withRecent(this.recent.peek(), line, performance.now()));
      if (line.chat && line.player !== client.playerId && !this.open.peek()) this.unread.value++;
    });
    effect(() => {
      if (this.open.value) this.unread.value = 0;
    });
    closed.addEventListener("abort", () => clearTimeout(this.timer));
  }

  private showRecent(recent: readonly Recent[]): void {
    const now = performance.now();
    const left = recent.filter(({ until }) => until > now);
    this.recent.value = left;
    clearTimeout(this.timer);
    if (left.length === 0) return;
    const soonest = Math.min(...left.map(({ until }) => until));
    this.timer = window.setTimeout(() => this.showRecent(left), soonest - now + 1);
  }
}

function Entry({ table, line, shown }: { table: Table; line: LogLine; shown: boolean }) {
  const content = useMemo(() => <Line line={line} seats={table.replica.settings.seats} />, [line]);
  return <div class={shown ? undefined : "unseen"}>{content}</div>;
}

/** Every line stays in the live region, open or closed, so a screen reader says each one once. */
function Log({
  table,
  talk,
  scroller,
}: {
  table: Table;
  talk: Talk;
  scroller: RefObject<HTMLDivElement | null>;
}) {
  const open = talk.open.value;
  const lines = talk.lines.value;
  const recent = new Set(talk.recent.value.map(({ line }) => line));
  const following = useRef(true);
  useLayoutEffect(() => {
    following.current ||= !open;
    if (open && following.current) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }, [open, lines]);
  return (
    <div
      ref={scroller}
      class="log"
      role="log"
      aria-label="Chat and log"
      tabIndex={open ? 0 : undefined}
      data-keys
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < 24;
      }}
    >
      {lines.map((line) => (
        <Entry key={`${line.n} ${line.time}`} table={table} line={line} shown={open || recent.has(line)} />
      ))}
    </div>
  );
}

function Composer({ table, talk, sent }: { table: Table; talk: Talk; sent(): void }) {
  const field = useRef<HTMLInputElement>(null);
  const denied = isDenied(table.settings.value, table.me.value, "chat");
  const focusRequests = table.side.requests.value;
  useLayoutEffect(() => {
    // On a touch screen the keyboard would cover what the player came to read.
    if (focusRequests > 0 && matchMedia("(any-pointer: fine)").matches) field.current?.focus();
  }, [focusRequests]);
  const say = async () => {
    const text = talk.draft.value.trim();
    if (!text) return;
    talk.draft.value = "";
    sent();
    const result = await table.send({ type: "chat", text });
    if (!result.ok) talk.draft.value ||= text;
  };
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        void say();
      }}
    >
      <input
        ref={field}
        class="input"
        aria-label="Message"
        placeholder={denied ? "An owner has turned chat off" : "Say something"}
        autocomplete="off"
        enterKeyHint="send"
        maxLength={MAX_CHAT_LENGTH}
        readOnly={denied}
        value={talk.draft}
        onInput={(event) => {
          talk.draft.value = event.currentTarget.value;
        }}
      />
      <button type="submit" class="button square" aria-label="Send" title="Send" disabled={denied}>
        <Icon shape={{ outline: "M5 12L3.5 4.5L21 12L3.5 19.5zM5 12h7" }} />
      </button>
    </form>
  );
}

function Chat({ table, talk }: { table: Table; talk: Talk }) {
  const scroller = useRef<HTMLDivElement>(null);
  const log = <Log table={table} talk={talk} scroller={scroller} />;
  if (!talk.open.value) return <div class="chat">{log}</div>;
  return (
    <div class="chat open">
      {log}
      <Composer
        table={table}
        talk={talk}
        sent={() => scroller.current?.scrollTo(0, scroller.current.scrollHeight)}
      />
    </div>
  );
}

/** The chat and the log of who did what. Closed, it still shows the latest lines for a while. */
export function chat(table: Table): void {
  const talk = new Talk(table);
  const View = () => <Chat table={table} talk={talk} />;
  const inHeadset = () => {
    const text = table.replica.log
      .slice(-60)
      .map(({ name, text, chat }) => (chat ? `${name}: ${text}` : text));
    return {
      title: "Log and chat",
      text: text.length > 0 ? text : ["Nothing has happened yet."],
      latest: true,
    };
  };
  table.side.add({ name: "Chat", icon: bubble, order: 0, View, unread: talk.unread, inHeadset });
  table.actions.add({ name: "Chat", group: "Room", keys: ["T"], run: () => table.side.open("Chat") });
  table.slots.add("right", () => (talk.open.value ? null : <View />), 90);
}
