import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../language";
import { builtIn } from "../../language/host";
import { Menu, openRoomMenu } from "../../table/menu";
import type { Slot } from "../../table/slots";
import type { Table } from "../../table/table";
import { Icon, Logo } from "../../widgets/icon";
import { SidePanel } from "./side-panel";
import "./hud.css";

function Panels({ table, slot }: { table: Table; slot: Slot }) {
  return (
    <div class={`slot-${slot}`}>
      {table.slots.in(slot).map(({ key, View }) => (
        <View key={key} table={table} />
      ))}
      {slot === "right" && <SidePanel table={table} />}
    </div>
  );
}

/** Tells the toasts where the banners end, so that they cover none. It returns how to stop. */
function measureBanners(slot: Element): () => void {
  const { style } = document.documentElement;
  const measure = () =>
    style.setProperty(
      "--banners-end",
      `${Math.max(0, ...[...slot.children].map((banner) => banner.getBoundingClientRect().bottom))}px`,
    );
  const [changes, sizes] = [new MutationObserver(measure), new ResizeObserver(measure)];
  changes.observe(slot, { childList: true, subtree: true });
  sizes.observe(slot);
  return () => {
    changes.disconnect();
    sizes.disconnect();
    style.removeProperty("--banners-end");
  };
}

/** The table, with its panels around it. */
export function Hud({ table }: { table: Table }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { element, canvas } = table.stage;
    canvas.role = "img";
    canvas.ariaLabel = t("The table");
    holder.current?.replaceChildren(element);
    const banners = document.querySelector(".slot-banner");
    return banners ? measureBanners(banners) : undefined;
  }, [table]);
  return (
    <>
      <main class="room">
        <div ref={holder} />
        <div class="hud">
          <div class="slot-title">
            <h1>
              <button
                type="button"
                class="room-title panel row"
                aria-haspopup="menu"
                onClick={(event) => openRoomMenu(table, event.currentTarget)}
              >
                <Logo />
                <span class="clip">{builtIn(table.settings.value.name) || t("Table")}</span>
                <span class="unseen">{t("room menu")}</span>
                <Icon shape="menu" />
              </button>
            </h1>
          </div>
          <div class="table-space" />
          {(["bar", "banner", "left", "right", "bottom", "tools", "under"] as const).map((slot) => (
            <Panels key={slot} table={table} slot={slot} />
          ))}
        </div>
        <Panels table={table} slot="overlay" />
      </main>
      {/* Inside the room, which is a layer of its own, it could not lie over the toasts. */}
      <Menu />
    </>
  );
}
