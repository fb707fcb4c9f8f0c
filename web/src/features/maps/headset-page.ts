import { t } from "../../language";
import { isMaster } from "../../predict/permit";
import { previewing } from "../../table/preview";
import type { Item, Page } from "../../table/side";
import type { Table } from "../../table/table";
import { takeBrush } from "./brushes";
import { addFog, blindfold, coverAll, others, ownFog, removeFog } from "./commands";

/** The game master's tools, for a headset. */
export function masterPage(table: Table): Page {
  const brush = (label: string): Item => ({ label, run: () => takeBrush(table, label) });
  const preview = () => {
    previewing.value = !previewing.value;
  };
  const items: Item[] =
    ownFog(table).length === 0
      ? [{ label: t("Cover in fog"), run: () => addFog(table) }]
      : [
          brush(t("Reveal")),
          brush(t("Conceal")),
          { label: t("Players' view"), on: previewing.value, run: preview },
          { label: t("Cover it all"), run: () => coverAll(table) },
          { label: t("Remove the fog"), danger: true, run: () => removeFog(table) },
        ];
  if (isMaster(table.me.value)) {
    items.push(brush(t("Wall")), brush(t("Door")), brush(t("Remove walls")));
    for (const player of others(table)) {
      const { name, blindfolded } = player;
      items.push({
        label: t("Blindfold {name}", { name }),
        on: blindfolded,
        run: () => blindfold(table, [player], !blindfolded),
      });
    }
  }
  return { title: t("Game master"), items };
}
