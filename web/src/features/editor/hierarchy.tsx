import { useSignal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { locale, t } from "../../language";
import type { Entity } from "../../net";
import { seatColor } from "../../scene/seats";
import { slop } from "../../table/pointer";
import type { Table } from "../../table/table";
import { Icon, type IconShape } from "../../widgets/icon";
import type { Editor } from "./editor";
import { icon } from "./icons";
import type { Row } from "./tree";
import type { TreeModel } from "./tree-model";
import { zoneKinds, zoneName } from "./zone-section";

/** CSS pixels. Every row has it, so those in sight follow from the scroll position. */
const rowHeight = 28;
const spare = 4;

export function Swatch({ table, entity }: { table: Table; entity: Entity }) {
  return (
    <span class="swatch" style={{ background: entity.color ?? table.catalog.get(entity.prefab)?.color }} />
  );
}

function Mark({ shape, label }: { shape: IconShape; label: string }) {
  return (
    <span class="mark" title={label} aria-hidden="true">
      <Icon shape={shape} />
    </span>
  );
}

function TreeRow(props: { table: Table; model: TreeModel; row: Row; index: number; jointed: boolean }) {
  const { table, model, row, index } = props;
  table.revision.value;
  const entity = table.replica.entities.get(row.id);
  if (!entity) return null;
  const lift = model.lift.value;
  const target = lift?.over === row.id ? (model.refusal.value ? "refuses" : "accepts") : "";
  const classes = [target, (!row.matches || entity.scenery || lift?.ids.includes(row.id)) && "faint"];
  const notes = [entity.weld && t("welded"), props.jointed && t("jointed"), entity.locked && t("locked")];
  return (
    <div
      id={`tree-row-${index}`}
      role="treeitem"
      tabIndex={-1}
      class={["tree-row", model.cursor.value === row.id && "cursor", ...classes].filter(Boolean).join(" ")}
      style={{ top: `${index * rowHeight}px`, "--depth": row.depth }}
      data-id={row.id}
      aria-level={row.depth + 1}
      aria-posinset={row.place}
      aria-setsize={row.siblings}
      aria-selected={table.selection.ids.value.has(row.id)}
      aria-expanded={row.children > 0 ? row.expanded : undefined}
      aria-disabled={target === "refuses" || undefined}
      aria-description={notes.filter(Boolean).join(", ") || undefined}
    >
      <span class="twisty">{row.children > 0 && <Icon shape={icon("chevron")} />}</span>
      <Swatch table={table} entity={entity} />
      <span class="grow clip">{table.nameOf(entity)}</span>
      {entity.weld && <Mark shape="weld" label={t("Welded")} />}
      {props.jointed && <Mark shape="link" label={t("Jointed")} />}
      {entity.locked && <Mark shape="lock" label={t("Locked")} />}
    </div>
  );
}

/** Follows a press on a row until it is a click or a drop. The row itself may scroll out of the page. */
function followPress(model: TreeModel, list: HTMLElement, press: PointerEvent, id: string): void {
  const ended = new AbortController();
  let [last, dragged] = [press, false];
  const aim = () => {
    const under = document.elementFromPoint(last.clientX, last.clientY);
    const row = under?.closest<HTMLElement>(".tree-row")?.dataset.id;
    model.carryOver(row ?? (under?.closest(".tree, .top-level") ? null : undefined));
  };
  const scrolling = setInterval(() => {
    const { top, bottom } = list.getBoundingClientRect();
    const past = Math.min(0, last.clientY - top - 12) + Math.max(0, last.clientY - bottom + 12);
    if (!dragged || past === 0) return;
    list.scrollTop += past;
    aim();
  }, 30);
  const end = () => {
    clearInterval(scrolling);
    ended.abort();
  };
  const move = (event: PointerEvent) => {
    last = event;
    if (!dragged && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > slop) {
      dragged = true;
      model.pickUp(id, "pointer");
    }
    if (dragged) aim();
  };
  const release = (event: PointerEvent) => {
    end();
    if (dragged) model.drop();
    else model.choose(id, event);
  };
  const cancel = () => {
    end();
    if (dragged) model.lift.value = undefined;
  };
  addEventListener("pointermove", move, ended);
  addEventListener("pointerup", release, ended);
  addEventListener("pointercancel", cancel, ended);
}

function Tree({ editor, model }: { editor: Editor; model: TreeModel }) {
  const { table } = editor;
  const list = useRef<HTMLDivElement>(null);
  const scrolled = useSignal(0);
  const rows = model.rows.value;
  const cursor = model.indexOf(model.cursor.value);
  const inSight = Math.ceil(innerHeight / rowHeight) + 2 * spare;
  const first = Math.max(0, Math.min(scrolled.value - spare, rows.length - inSight));
  const indices = Array.from({ length: Math.min(inSight, rows.length - first) }, (_, n) => first + n);
  if (cursor >= 0 && !indices.includes(cursor)) indices.push(cursor);
  table.revision.value;
  const jointed = new Set([...table.replica.joints.values()].flatMap(({ a, b }) => [a, b]));

  useSignalEffect(() => {
    const { ids } = table.selection;
    const last = table.replica.entities.get([...ids.value].at(-1) ?? "");
    if (last && document.activeElement !== list.current) model.reveal(last);
  });
  const cutting = model.lift.value?.by === "keys";
  useLayoutEffect(() => {
    if (cutting) list.current?.focus();
  }, [cutting]);
  useLayoutEffect(() => {
    list.current?.querySelector(".cursor")?.scrollIntoView({ block: "nearest" });
  }, [model.cursor.value]);

  const press = (event: PointerEvent) => {
    const target = event.target as Element;
    const id = target.closest<HTMLElement>(".tree-row")?.dataset.id;
    if (event.button !== 0 || id === undefined || !list.current) return;
    list.current.focus();
    const row = rows[model.indexOf(id)];
    if (row.children > 0 && target.closest(".twisty")) model.expand(id, !row.expanded);
    else followPress(model, list.current, event, id);
  };
  return (
    <div
      ref={list}
      class="tree"
      role="tree"
      tabIndex={0}
      aria-label={t("Pieces")}
      aria-multiselectable="true"
      aria-describedby="tree-status"
      aria-activedescendant={cursor >= 0 ? `tree-row-${cursor}` : undefined}
      onScroll={(event) => {
        scrolled.value = Math.floor(event.currentTarget.scrollTop / rowHeight);
      }}
      onPointerDown={press}
      onDblClick={({ target }) => (target as Element).closest(".twisty") || model.show(model.cursor.value)}
      // The focus stays on the tree, which outlasts its rows.
      onMouseDown={(event) => event.target !== list.current && event.preventDefault()}
      onKeyDown={(event) => model.key(event) && event.preventDefault()}
    >
      <div role="presentation" style={{ height: `${rows.length * rowHeight}px` }}>
        {indices.map((index) => {
          const row = rows[index];
          return <TreeRow key={row.id} {...{ table, model, row, index }} jointed={jointed.has(row.id)} />;
        })}
      </div>
    </div>
  );
}

function statusOf(table: Table, model: TreeModel): string {
  const [lift, lifted] = [model.lift.value, model.lifted];
  if (!lift || lifted.length === 0) {
    if (model.refused.value) return model.refused.value;
    if (model.rows.value.length > 0)
      return t("To reparent, drag a row on to another, or use Ctrl+X and Ctrl+V.");
    return model.search.value
      ? t("No piece is called “{name}”.", { name: model.search.value.trim() })
      : t("The table is empty.");
  }
  const what =
    lifted.length === 1
      ? t("“{name}”", { name: table.nameOf(lifted[0]) })
      : t("{count|# piece|# pieces}", { count: lifted.length });
  if (lift.over === undefined) return t("Choose a parent for {what}. Escape cancels.", { what });
  if (model.refusal.value) return model.refusal.value;
  const [over, keys] = [table.replica.entities.get(lift.over ?? ""), lift.by === "keys"];
  if (!over)
    return keys
      ? t("Ctrl+V puts {what} at the top level.", { what })
      : t("Put {what} at the top level.", { what });
  const parent = table.nameOf(over);
  return keys
    ? t("Ctrl+V puts {what} under “{parent}”.", { what, parent })
    : t("Put {what} under “{parent}”.", { what, parent });
}

function Pieces({ editor, model }: { editor: Editor; model: TreeModel }) {
  const lift = model.lift.value;
  return (
    <>
      <input
        class="input"
        type="search"
        aria-label={t("Search the hierarchy")}
        placeholder={t("Search")}
        value={model.search}
        onInput={(event) => {
          model.search.value = event.currentTarget.value;
        }}
      />
      <Tree editor={editor} model={model} />
      <div class="tree-foot">
        {lift && (
          <p class={lift.over === null ? "top-level accepts" : "top-level"}>
            {lift.by === "keys" ? t("Ctrl+Shift+V: no parent") : t("No parent")}
          </p>
        )}
        <p id="tree-status" role="status" class={(model.refusal.value ?? model.refused.value) && "refused"}>
          {statusOf(editor.table, model)}
        </p>
      </div>
    </>
  );
}

function Zones({ editor }: { editor: Editor }) {
  editor.table.revision.value;
  const zones = [...editor.table.replica.zones.values()];
  return (
    <ul class="pick-list">
      {zones.map((zone) => (
        <li key={zone.id}>
          <button
            type="button"
            aria-pressed={editor.zone.value === zone}
            onClick={() => editor.selectZone(zone.id)}
          >
            <span class="swatch" style={{ background: seatColor(zone.seats?.[0]) }} />
            <span class="grow clip">{zoneName(zone)}</span>
            <small>{zoneKinds[zone.kind].toLocaleLowerCase(locale)}</small>
          </button>
        </li>
      ))}
      {zones.length === 0 && <li class="hint">{t("There are no zones. Draw one with the zone tool.")}</li>}
    </ul>
  );
}

/** The tree of pieces, and the list of zones. */
export function Hierarchy({ editor, model }: { editor: Editor; model: TreeModel }) {
  const tab = useSignal(t("Pieces"));
  useSignalEffect(() => {
    if (editor.zone.value) tab.value = t("Zones");
    else if (editor.table.selection.ids.value.size > 0) tab.value = t("Pieces");
  });
  return (
    <section
      class="editor-panel hierarchy panel"
      aria-label={t("Hierarchy")}
      data-shown={editor.panel.value === "hierarchy"}
    >
      <header class="row">
        <h2 class="grow">{t("Hierarchy")}</h2>
        <div class="segments">
          {[t("Pieces"), t("Zones")].map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={tab.value === name}
              onClick={() => {
                tab.value = name;
              }}
            >
              {name}
            </button>
          ))}
        </div>
      </header>
      {tab.value === t("Pieces") ? <Pieces editor={editor} model={model} /> : <Zones editor={editor} />}
    </section>
  );
}
