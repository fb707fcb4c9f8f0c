import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../language";
import type { Table } from "../../table/table";
import { RichText } from "../../widgets/rich-text";
import { Controls, type Tooltip } from "./controls";
import { dialogs } from "./dialogs";
import { hotkeys } from "./hotkeys";
import { menus } from "./menus";
import { OnPieces } from "./on-pieces";
import { pointing } from "./pointing";
import { screen } from "./screen";
import "./controls.css";

function Tip({ spans, x, y }: Tooltip) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const tip = element.current;
    if (!tip) return;
    const top = y + 22 + tip.offsetHeight > innerHeight ? y - tip.offsetHeight - 8 : y + 22;
    tip.style.translate = `${Math.max(4, Math.min(x, innerWidth - tip.offsetWidth - 4))}px ${Math.max(4, top)}px`;
  });
  return (
    <div ref={element} class="control-tip panel" role="tooltip">
      <RichText spans={spans} />
    </div>
  );
}

/** Plugs all that scripts show into a table. */
export function showControls(table: Table): void {
  const controls = new Controls(table);
  table.pointer.targets = new OnPieces(controls);
  screen(controls);
  menus(controls);
  hotkeys(controls);
  dialogs(controls);
  pointing(controls);
  table.slots.add("overlay", () => (controls.tooltip.value ? <Tip {...controls.tooltip.value} /> : null));
  table.actions.hints.push(
    {
      group: t("Pieces"),
      name: t("Press a game's button the other way"),
      keys: [t("Right-click"), t("Hold")],
    },
    { group: t("Pieces"), name: t("Reach a piece under its buttons"), keys: ["Alt"] },
  );
}
