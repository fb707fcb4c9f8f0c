import { useLayoutEffect, useRef } from "preact/hooks";
import { locale, t } from "../../language";
import type { Tab } from "../../table/side";
import type { Table } from "../../table/table";
import { Icon, IconButton } from "../../widgets/icon";
import "./side-panel.css";

function Unread({ count }: { count: number }) {
  return count > 0 ? <span class="unread">{count > 9 ? "9+" : count}</span> : null;
}

function Tabs({ table: { side }, shown }: { table: Table; shown: Tab }) {
  const tabs = side.tabs.value;
  const step = (event: KeyboardEvent, list: HTMLElement) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const buttons = [...list.querySelectorAll("button")];
    buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + by) % buttons.length)?.focus();
  };
  return (
    <div class="side-tabs grow" role="tablist" onKeyDown={(event) => step(event, event.currentTarget)}>
      {tabs.map((tab) => (
        <button
          key={tab.name}
          type="button"
          role="tab"
          title={tab.name}
          aria-selected={tab === shown}
          tabIndex={tab === shown ? 0 : -1}
          onClick={() => side.open(tab.name)}
        >
          <Icon shape={tab.icon} />
          <span class={tab === shown || tabs.length < 4 ? undefined : "unseen"}>{tab.name}</span>
          <Unread count={tab.unread?.value ?? 0} />
        </button>
      ))}
    </div>
  );
}

/** The side panel, or while that is closed the one button that opens it, at its first tab. */
export function SidePanel({ table }: { table: Table }) {
  const { side, stage } = table;
  const shown = side.shown.value;
  const opener = useRef<HTMLButtonElement>(null);
  const returnsFocus = useRef(false);
  useLayoutEffect(() => {
    if (!shown && returnsFocus.current) opener.current?.focus();
    returnsFocus.current = false;
  }, [shown]);

  if (!shown) {
    const [first] = side.tabs.value;
    const unread = first?.unread?.value ?? 0;
    return first ? (
      <button
        ref={opener}
        type="button"
        class="button side-opener"
        title={new Intl.ListFormat(locale).format(side.tabs.value.map(({ name }) => name))}
        aria-label={unread > 0 ? t("{tab}, {count} unread", { tab: first.name, count: unread }) : first.name}
        onClick={() => side.open(first.name)}
      >
        <Icon shape={first.icon} />
        <span class="roomy">{first.name}</span>
        <Unread count={unread} />
      </button>
    ) : null;
  }
  return (
    <section
      class={shown.wide ? "side wide panel" : "side panel"}
      aria-label={t("Side panel")}
      onKeyDown={(event) => {
        if (event.key !== "Escape" || event.isComposing || event.defaultPrevented) return;
        event.preventDefault();
        side.close();
        stage.element.focus();
      }}
    >
      <header class="row">
        <Tabs table={table} shown={shown} />
        <IconButton
          shape="close"
          label={t("Close the panel")}
          onClick={() => {
            returnsFocus.current = true;
            side.close();
          }}
        />
      </header>
      <div key={shown.name} class="side-body" role="tabpanel" aria-label={shown.name}>
        <shown.View />
      </div>
    </section>
  );
}
