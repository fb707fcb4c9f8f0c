import { signal, useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type LogLine, MAX_CHAT_LENGTH } from "../../net";
import { isDenied } from "../../predict/permit";
import { preference, setPreference } from "../../rooms/kept";
import type { Table } from "../../table/table";
import { Icon, IconButton } from "../../widgets/icon";
import { Line } from "./line";
import { type Recent, withRecent } from "./lines";
import "./chat.css";

const bubble = { outline: "M4 5h16v11h-9l-4.5 4v-4H4zM8 9h8M8 12.2h5" };
/** Where the open chat does not cover the game. */
const hasRoom = () => matchMedia("(min-width: 56.01rem)").matches;

/** What the chat shows. It outlasts the panel's being closed. */
class Talk {
  readonly open = signal(hasRoom() && preference("chat") === "open");
  /** Counts the requests to start typing. */
  readonly focusRequests = signal(0);
  readonly lines = signal<readonly LogLine[]>([]);
  readonly recent = signal<readonly Recent[]>([]);
  readonly unread = signal(0);
  readonly draft = signal("");
  private timer = 0;

  constructor({ replica, client, closed }: Table) {
    this.lines.value = [...replica.log];
    replica.on("log", (line) => {
      this.lines.value = [...replica.log];
      this.showRecent(withRecent(this.recent.peek(), line, performance.now()));
      if (line.chat && line.player !== client.playerId && !this.open.peek()) this.unread.value++;
    });
    closed.addEventListener("abort", () => clearTimeout(this.timer));
  }

  show(open: boolean): void {
    this.open.value = open;
    this.unread.value = 0;
    if (open) this.focusRequests.value++;
    if (hasRoom()) setPreference("chat", open ? "open" : undefined);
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
  const focusRequests = talk.focusRequests.value;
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
  const open = talk.open.value;
  const unread = talk.unread.value;
  const scroller = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  const returnsFocus = useSignal(false);
  useLayoutEffect(() => {
    if (!open && returnsFocus.peek()) opener.current?.focus();
    returnsFocus.value = false;
  }, [open]);
  return (
    <section
      class={open ? "chat open panel" : "chat"}
      aria-label="Chat"
      onKeyDown={(event) => {
        if (event.key !== "Escape" || !open || event.isComposing) return;
        event.preventDefault();
        talk.show(false);
        table.stage.element.focus();
      }}
    >
      {open && (
        <header class="row">
          <h2 class="grow">Chat and log</h2>
          <IconButton
            shape="close"
            label="Close the chat"
            onClick={() => {
              returnsFocus.value = true;
              talk.show(false);
            }}
          />
        </header>
      )}
      <Log table={table} talk={talk} scroller={scroller} />
      {open ? (
        <Composer
          table={table}
          talk={talk}
          sent={() => scroller.current?.scrollTo(0, scroller.current.scrollHeight)}
        />
      ) : (
        <button
          ref={opener}
          type="button"
          class="button chat-opener"
          title="Chat and log (T)"
          aria-label={unread > 0 ? `Chat, ${unread} unread` : "Chat"}
          onClick={() => talk.show(true)}
        >
          <Icon shape={bubble} />
          <span class="roomy">Chat</span>
          {unread > 0 && <span class="unread">{unread > 9 ? "9+" : unread}</span>}
        </button>
      )}
    </section>
  );
}

/** The chat and the log of who did what. Closed, it still shows the latest lines for a while. */
export function chat(table: Table): void {
  const talk = new Talk(table);
  table.actions.add({ name: "Chat", group: "Room", keys: ["T"], run: () => talk.show(true) });
  table.slots.add("right", () => <Chat table={table} talk={talk} />, 90);
}
