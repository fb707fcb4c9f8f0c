import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Entity } from "../../net";
import type { Table } from "../../table/table";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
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
        aria-label="Search the pieces"
        placeholder="Search"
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
        {offers.map(({ entity, refusal }) => {
          const parent = replica.parentOf(entity);
          return (
            <li key={entity.id}>
              <button type="button" aria-disabled={!!refusal} onClick={() => refusal || pick(entity)}>
                <Swatch table={table} entity={entity} />
                <span class="grow clip">{table.nameOf(entity)}</span>
                <small>{refusal ?? (parent && `in ${table.nameOf(parent)}`)}</small>
              </button>
            </li>
          );
        })}
      </ul>
      <p class="hint" role="status">
        {found.length === 0 && "No piece has that name."}
        {found.length > mostShown && `${found.length - mostShown} more. Search to narrow the list.`}
      </p>
    </Dialog>
  );
}

/** Asks for one of the table's pieces. Those that will not do say why. */
export function pickPiece(table: Table, question: Question): void {
  openDialog(<Picker table={table} {...question} />);
}
