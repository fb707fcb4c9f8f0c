import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Action, type Fold, folded, type Subject } from "../actions/actions";
import { t } from "../language";
import { keyCaption } from "../language/keys";
import type { Entity } from "../net";
import { familyOutline, hoverColor } from "../scene/family-outline";
import { Icon, type IconShape } from "../widgets/icon";
import { describe, descriptionOf } from "./describe";
import type { Aim } from "./pointer";
import type { Table } from "./table";
import "./menu.css";

interface Opened {
  table: Table;
  kind: NonNullable<Action["menu"]>;
  x: number;
  y: number;
  id?: string;
  point?: Subject["point"];
  /** The fold whose items are shown in place of the menu's own. */
  within?: Fold;
}

const folds: Record<Fold, { label: string; icon: IconShape }> = {
  Deck: { label: t("Handle the pile"), icon: { outline: "M4 7h16M4 12h16M4 17h16" } },
  More: { label: t("More"), icon: { outline: "M4.5 12h1M11.5 12h1M18.5 12h1" } },
};

const opened = signal<Opened | undefined>(undefined);

export function menuIsOpen(): boolean {
  return opened.value !== undefined;
}

export function closeMenu(): void {
  opened.value = undefined;
}

/** Opens the menu of the piece that is aimed at, or of the bare table. */
export function openPieceMenu(table: Table, { hit, point, clientX: x, clientY: y }: Aim): void {
  const id = hit?.piece.entity.scenery ? undefined : hit?.piece.entity.id;
  opened.value = { table, kind: id === undefined ? "table" : "piece", x, y, id, point: point.toArray() };
}

export function openHandMenu(table: Table, id: string, card: Element): void {
  const { right, top } = card.getBoundingClientRect();
  opened.value = { table, kind: "hand", x: right, y: top, id };
}

export function openRoomMenu(table: Table, below: Element): void {
  const { left, bottom } = below.getBoundingClientRect();
  opened.value = { table, kind: "room", x: left, y: bottom + 6 };
}

function facts(table: Table, entity: Entity): string {
  const claimant = table.replica.players.get(entity.owner ?? "")?.name;
  const welded = entity.weld || entity.effectiveBodyType === "welded";
  return [
    describe(entity, table.catalog),
    entity.locked && t("Locked"),
    welded && t("Welded"),
    claimant && t("Claimed by {name}", { name: claimant }),
  ]
    .filter(Boolean)
    .join(" · ");
}

function moveFocus(event: KeyboardEvent, menu: HTMLElement): void {
  const items = [...menu.querySelectorAll<HTMLElement>("[role=menuitem]")];
  const at = items.indexOf(document.activeElement as HTMLElement);
  const to = { ArrowDown: (at + 1) % items.length, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[
    event.key
  ];
  if (to !== undefined) items.at(to)?.focus();
  else if (event.key === "Escape" || event.key === "Tab") closeMenu();
  else return;
  event.preventDefault();
}

/** An item that leads to another page of the menu. */
function Link({ to, icon, words }: { to: Opened; icon: IconShape; words: string }) {
  const go = () => {
    opened.value = to;
  };
  return (
    <button
      type="button"
      role="menuitem"
      aria-haspopup={to.within && "menu"}
      class="row"
      onClick={go}
      onKeyDown={(event) => {
        if (event.key !== "ArrowRight" || !to.within) return;
        // This button has left the menu by the time that the table's keys ask whose the event is.
        event.preventDefault();
        go();
      }}
    >
      <Icon shape={icon} />
      <span class="grow clip">{words}</span>
      {to.within && <Icon shape={{ outline: "M9 6l6 6-6 6" }} />}
    </button>
  );
}

function Items({ menu }: { menu: Opened }) {
  const { table, kind, id, point, within } = menu;
  table.revision.value;
  const element = useRef<HTMLDivElement>(null);
  const entity = id === undefined ? undefined : table.replica.entities.get(id);
  const parent = entity && table.replica.parentOf(entity);
  const subject = { entity, point };
  const actions = table.actions.inMenu(kind, subject);
  const items = within ? actions.filter(({ under }) => under === within) : folded(actions);
  const firstPage = { ...menu, within: undefined };

  useLayoutEffect(() => {
    const opener = document.activeElement;
    const watching = new AbortController();
    const outside = ({ target }: Event) => element.current?.contains(target as Node) || closeMenu();
    for (const type of ["pointerdown", "wheel"])
      addEventListener(type, outside, { capture: true, signal: watching.signal });
    table.closed.addEventListener("abort", closeMenu, { signal: watching.signal });
    element.current?.focus();
    return () => {
      watching.abort();
      table.outlines.set("menu", new Map());
      if (opener instanceof HTMLElement && !document.querySelector("dialog[open]")) opener.focus();
    };
  }, [menu]);
  useLayoutEffect(() => {
    const box = element.current;
    if (id !== undefined && !entity) closeMenu();
    if (entity) table.outlines.set("menu", familyOutline(table.replica, entity, hoverColor));
    if (!box) return;
    box.style.left = `${Math.max(8, Math.min(menu.x, innerWidth - box.offsetWidth - 8))}px`;
    box.style.top = `${Math.max(8, Math.min(menu.y, innerHeight - box.offsetHeight - 8))}px`;
  });

  return (
    <div
      ref={element}
      class="menu"
      role="menu"
      tabIndex={-1}
      aria-label={entity ? table.nameOf(entity) : kind === "room" ? t("Room") : t("Table")}
      onKeyDown={(event) => {
        if (!within || event.key !== "ArrowLeft") return moveFocus(event, event.currentTarget);
        event.preventDefault();
        opened.value = firstPage;
      }}
      onContextMenu={(event) => event.preventDefault()}
    >
      {entity && (
        <div class="menu-head" role="presentation">
          <strong class="clip">{table.nameOf(entity)}</strong>
          <span class="hint">{facts(table, entity)}</span>
          <p class="menu-description">{descriptionOf(entity, table.catalog)}</p>
        </div>
      )}
      {within && <Link to={firstPage} icon={{ outline: "M15 6l-6 6 6 6" }} words={t("Back")} />}
      {!within && parent && !parent.scenery && table.pieces.all.has(parent.id) && (
        <Link
          to={{ ...menu, id: parent.id }}
          icon={{ outline: "M6 9l5-5 5 5M11 4v11a5 5 0 005 5h3" }}
          words={t("Part of {name}", { name: table.nameOf(parent) })}
        />
      )}
      {items.map((action) =>
        typeof action === "string" ? (
          <Link
            key={action}
            to={{ ...menu, within: action }}
            icon={folds[action].icon}
            words={folds[action].label}
          />
        ) : (
          <button
            key={action.name}
            type="button"
            role="menuitem"
            class={action.danger ? "row danger" : "row"}
            onClick={({ detail }) => {
              // A fold, and the menu of a card in the hand, open under the pointer, where a double click would choose.
              if (detail > 1 && (kind === "hand" || within)) return;
              if (!action.keepsOpen) closeMenu();
              action.run(subject);
            }}
          >
            <Icon shape={action.icon ?? { outline: "" }} />
            <span class="grow">{action.label?.(subject) ?? action.name}</span>
            {action.keys && (
              <span aria-hidden="true">
                <kbd>{keyCaption((action.keysAs ?? action.keys)[0])}</kbd>
              </span>
            )}
          </button>
        ),
      )}
    </div>
  );
}

/** The menu that is open, with the actions that apply to its subject. */
export function Menu() {
  return opened.value ? <Items menu={opened.value} /> : null;
}
