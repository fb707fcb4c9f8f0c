import { t } from "../../language";
import type { Entity } from "../../net";
import type { Table } from "../../table/table";

/** Lets an owner design a spreadsheet's cards, and print any deck. Both show its cards, so the host logs them. */
export function designing(table: Table): void {
  const ownersDeck = ({ prefab }: Entity) => prefab === "deck" && table.me.peek().role === "owner";
  table.actions.addForPiece(
    {
      name: t("Design the cards…"),
      group: t("Cards"),
      icon: "pencil",
      order: 82,
      screenOnly: true,
      applies: (deck) => ownersDeck(deck) && typeof deck.metadata?.sheet === "string",
      run: (deck) =>
        table.load(
          t("The card designer"),
          () => import("./designer"),
          ({ openDesigner }) => openDesigner(table, deck),
        ),
    },
    {
      name: t("Print and play…"),
      group: t("Cards"),
      icon: { outline: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z" },
      order: 83,
      under: "More",
      screenOnly: true,
      applies: (deck) => ownersDeck(deck) && Boolean(deck.count),
      run: (deck) =>
        table.load(
          t("Printing"),
          () => import("./print"),
          ({ openPrint }) => openPrint(table, deck),
        ),
    },
  );
}
