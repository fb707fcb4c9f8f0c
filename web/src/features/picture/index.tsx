import { signal } from "@preact/signals";
import { t } from "../../language";
import type { Table } from "../../table/table";
import { openDialog } from "../../widgets/dialog";
import { QualityDialog } from "./quality-dialog";

/** Milliseconds that a browser gets to give the graphics back by itself. */
const patience = 2000;

/** Offers a way on if the browser has taken the graphics away and keeps them. */
function lostPicture({ stage, slots, me, closed }: Table): void {
  const lost = signal(false);
  let timer = 0;
  const wait = () => {
    timer = window.setTimeout(() => {
      lost.value = true;
    }, patience);
  };
  const restored = () => {
    clearTimeout(timer);
    lost.value = false;
  };
  stage.canvas.addEventListener("webglcontextlost", wait, { signal: closed });
  stage.canvas.addEventListener("webglcontextrestored", restored, { signal: closed });
  slots.add("banner", () =>
    lost.value ? (
      <p class="banner panel row" role="alert">
        {me.value.seat
          ? t("The browser has stopped drawing the table. Your seat is kept.")
          : t("The browser has stopped drawing the table.")}
        <button type="button" class="button primary" onClick={() => location.reload()}>
          {t("Reload")}
        </button>
      </p>
    ) : null,
  );
}

/** The choice of the picture's quality, and what to do when there is no picture. */
export function picture(table: Table): void {
  lostPicture(table);
  table.actions.add({
    name: t("Picture quality…"),
    group: t("Room"),
    icon: { outline: "M3.5 5h17v11h-17zM9 20h6M12 16v4" },
    menu: "room",
    screenOnly: true,
    order: 66,
    run: () => openDialog(<QualityDialog quality={table.stage.quality} />),
  });
}
