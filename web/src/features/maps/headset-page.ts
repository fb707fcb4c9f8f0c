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
      ? [{ label: "Cover in fog", run: () => addFog(table) }]
      : [
          brush("Reveal"),
          brush("Conceal"),
          { label: "Players' view", on: previewing.value, run: preview },
          { label: "Cover it all", run: () => coverAll(table) },
          { label: "Remove the fog", danger: true, run: () => removeFog(table) },
        ];
  if (isMaster(table.me.value)) {
    items.push(brush("Wall"), brush("Door"), brush("Remove walls"));
    for (const player of others(table)) {
      const { name, blindfolded } = player;
      items.push({
        label: `Blindfold ${name}`,
        on: blindfolded,
        run: () => blindfold(table, [player], !blindfolded),
      });
    }
  }
  return { title: "Game master", items };
}
