import { t } from "../../language";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import "./blindfolds.css";

const icon = { outline: "M3 9c5 6.5 13 6.5 18 0M5.5 11.5L3.5 15M12 14v4M18.5 11.5l2 3.5" };

/** Putting a blindfold on, and the night that is seen through one. */
export function blindfolds(table: Table): void {
  const toggle = () => table.send({ type: "blindfold", on: !table.me.peek().blindfolded });
  table.actions.add({
    name: t("Put on a blindfold, or take it off"),
    label: () => (table.me.peek().blindfolded ? t("Take the blindfold off") : t("Put on a blindfold")),
    group: t("Room"),
    icon,
    keys: ["Shift+B"],
    menu: "table",
    order: 95,
    run: toggle,
  });
  table.slots.add("under", () =>
    table.me.value.blindfolded ? (
      <div class="blindfold stack tight" role="status">
        <Icon shape={icon} />
        <h2>{t("You are blindfolded")}</h2>
        <p class="hint">{t("You can still talk and chat. Everyone is told if you take it off.")}</p>
        <button type="button" class="button" onClick={toggle}>
          {t("Take it off")}
        </button>
      </div>
    ) : null,
  );
}
