import { signal } from "@preact/signals";
import type { Subject } from "../../actions/actions";
import { t } from "../../language";
import type { Entity } from "../../net";
import type { Table } from "../../table/table";
import type { Desk } from "./desk";
import { Shelf, TAB } from "./shelf";

const icon = {
  outline: "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5zM12 6.5v13",
};

/** Books on the table, and any piece's picture, read in the side panel or in a headset. */
export function books(table: Table): void {
  const shelf = new Shelf(table);
  const desk = signal<Desk | undefined>(undefined);
  const loadedDesk = () => {
    if (!desk.value)
      void table.load(
        t("The reader"),
        () => import("./desk"),
        ({ openDesk }) => {
          desk.value = openDesk(table, shelf);
        },
      );
    return desk.value;
  };
  table.side.add({
    name: TAB,
    icon,
    order: 70,
    wide: true,
    offered: table.watch(() => shelf.titles.value.length > 0),
    View: () => loadedDesk()?.view() ?? <span class="spinner" />,
    inHeadset: () => loadedDesk()?.page() ?? { title: t("Opening…") },
  });

  const read = ({ entity }: Subject) => entity && shelf.read(entity);
  const hasPicture = (entity?: Entity) => Boolean(entity?.image && !entity.book);
  const enlarge = {
    group: t("View"),
    icon: "eye",
    order: 45,
    label: () => t("See it large"),
    run: read,
  } as const;
  table.actions.add(
    {
      name: t("Read"),
      group: t("Pieces"),
      menu: "piece",
      icon,
      order: 5,
      applies: ({ entity }) => Boolean(entity?.book),
      run: read,
    },
    {
      ...enlarge,
      name: t("See a picture large"),
      menu: "piece",
      applies: ({ entity }) => hasPicture(entity),
    },
    { ...enlarge, name: t("See a card large"), menu: "hand", applies: ({ entity }) => hasPicture(entity) },
  );
  table.actions.hints.push({ group: t("Pieces"), name: t("Read a book"), keys: [t("Double-click")] });
  table.pointer.on("doubleClick", ({ hit }) => {
    if (hit?.piece.entity.book) shelf.read(hit.piece.entity);
  });
}
