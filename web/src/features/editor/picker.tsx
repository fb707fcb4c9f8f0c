import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { t } from "../../language";
import type { Entity } from "../../net";
import { familyOutline, hoverColor } from "../../scene/family-outline";
import type { Table } from "../../table/table";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import { shown } from "./fields";
import { Swatch } from "./hierarchy";
import { listed } from "./tree";

const mostShown = 50;

interface Question {
  title: string;
  whyNot(entity: Entity): string | undefined;
  choose(entity: Entity): unknown;
}

function Picker({ table, title, whyNot, choose }: Question & { table: Table }) {
  const { replica } = table;
  const search = useSignal("");
  const words = search.value.trim().toLowerCase();
  const all = useMemo(() => listed(replica, (entity) => table.nameOf(entity)), [table.revision.value]);
  const found = all.filter((entity) => !entity.scenery && table.nameOf(entity).toLowerCase().includes(words));
  const offers = found.slice(0, mostShown).map((entity) => ({ entity, refusal: whyNot(entity) }));
  const names = found.map((entity) => table.nameOf(entity));
  /** Its parent, and its place if another piece has its name. */
  const whereIs = (entity: Entity) => {
    const [name, parent] = [table.nameOf(entity), replica.parentOf(entity)];
    const place = replica.world(entity.id)?.position.map((x) => shown(Number(x.toFixed(1))));
    const shared = names.indexOf(name) !== names.lastIndexOf(name);
    return [
      parent && t("in {name}", { name: table.nameOf(parent) }),
      shared && place && t("at {place}", { place: place.join(", ") }),
    ]
      .filter(Boolean)
      .join(", ");
  };
  const outline = (entity?: Entity) =>
    table.outlines.set("offered", entity ? familyOutline(replica, entity, hoverColor) : new Map());
  useEffect(() => () => outline(), []);
  const pick = (entity: Entity | undefined) => {
    if (!entity) return;
    closeDialog();
    choose(entity);
  };
  return (
    <Dialog title={title}>
      <input
        class="input"
        type="search"
        aria-label={t("Search the pieces")}
        placeholder={t("Search")}
        value={search}
        onInput={(event) => {
          search.value = event.currentTarget.value;
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          // Else the same press would reach the button that opened the dialog.
          event.preventDefault();
          pick(offers.find(({ refusal }) => !refusal)?.entity);
        }}
      />
      <ul class="pick-list picker">
        {offers.map(({ entity, refusal }) => (
          <li key={entity.id}>
            <button
              type="button"
              aria-disabled={!!refusal}
              onClick={() => refusal || pick(entity)}
              onPointerEnter={() => outline(entity)}
              onFocus={() => outline(entity)}
            >
              <Swatch table={table} entity={entity} />
              <span class="grow clip">{table.nameOf(entity)}</span>
              <small>{refusal ?? whereIs(entity)}</small>
            </button>
          </li>
        ))}
      </ul>
      <p class="hint" role="status">
        {found.length === 0 && t("No piece has that name.")}
        {found.length > mostShown &&
          t("{count} more. Search to narrow the list.", { count: found.length - mostShown })}
      </p>
    </Dialog>
  );
}

/** Asks for one of the table's pieces. Those that will not do say why. */
export function pickPiece(table: Table, question: Question): void {
  openDialog(<Picker table={table} {...question} />);
}
