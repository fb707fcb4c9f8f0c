import { signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../../language";
import { builtIn } from "../../language/host";
import type { Vec3 } from "../../net";
import { maySend } from "../../predict/permit";
import { drawThumbnail, thumbnailSize } from "../../scene/thumbnails";
import { type Offer, offersOf, spawn } from "../../table/spawn";
import type { Table } from "../../table/table";
import { Icon, IconButton } from "../../widgets/icon";
import { RoomPrefabs } from "./room-prefabs";
import "./spawn-menu.css";

function Tile({ offer, add }: { offer: Offer; add(): void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (canvas.current) drawThumbnail(canvas.current, offer.appearance, offer.prefab);
  }, [offer]);
  return (
    <button type="button" class="spawn-tile" onClick={add}>
      <canvas ref={canvas} width={thumbnailSize} height={thumbnailSize} />
      {offer.label}
    </button>
  );
}

const ownCategory = t("Prefabs");

function SpawnMenu({
  table,
  offers,
  at,
  close,
}: {
  table: Table;
  offers: Offer[];
  at?: Vec3;
  close(): void;
}) {
  const saved = table.settings.value.prefabs ?? [];
  const categories = [...new Set(offers.map(({ prefab }) => prefab.category)), ownCategory];
  const category = useSignal(categories[0]);
  const search = useSignal("");
  const words = search.value.trim().toLowerCase();
  const shown = offers.filter(({ label, prefab }) =>
    words
      ? `${label} ${builtIn(prefab.label)} ${prefab.category}`.toLowerCase().includes(words)
      : prefab.category === category.value,
  );
  const own = saved.filter((name) =>
    words ? name.toLowerCase().includes(words) : category.value === ownCategory,
  );
  return (
    <section
      class="spawn panel"
      aria-label={t("Add pieces")}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <div class="row">
        <input
          class="input"
          type="search"
          aria-label={t("Search the pieces")}
          placeholder={t("Search the pieces")}
          value={search}
          onInput={(event) => {
            search.value = event.currentTarget.value;
          }}
        />
        <IconButton shape="close" label={t("Close")} onClick={close} />
      </div>
      <div class="spawn-categories">
        {categories.map((each) => (
          <button
            key={each}
            type="button"
            aria-pressed={!words && each === category.value}
            onClick={() => {
              category.value = each;
              search.value = "";
            }}
          >
            {each}
          </button>
        ))}
      </div>
      <div class="spawn-tiles">
        {own.length > 0 && <RoomPrefabs table={table} names={own} at={at} />}
        {shown.map((offer) => (
          <Tile
            key={`${offer.prefab.name} ${offer.label}`}
            offer={offer}
            add={() => spawn(table, offer, at)}
          />
        ))}
      </div>
      {shown.length + own.length === 0 && (
        <p class="hint">
          {words
            ? t("No piece is called “{name}”.", { name: search.value.trim() })
            : t("Choose “Save as a prefab…” in a piece’s menu, and it is kept here.")}
        </p>
      )}
    </section>
  );
}

/** The menu that puts the catalog's pieces on the table. */
export function spawning(table: Table): void {
  const offers = offersOf(table.catalog);
  const opened = signal<{ at?: Vec3 } | undefined>(undefined);
  const allowed = table.watch(() => maySend(table.sight, "spawn"));
  const close = () => {
    opened.value = undefined;
  };
  const toggle = () => {
    opened.value = opened.value ? undefined : {};
  };
  table.actions.add({
    name: t("Add a piece here…"),
    group: t("Pieces"),
    icon: "plus",
    menu: "table",
    screenOnly: true,
    order: 10,
    applies: () => allowed.peek(),
    run: ({ point }) => {
      opened.value = { at: point };
    },
  });
  table.slots.add("left", () =>
    opened.value && allowed.value ? (
      <SpawnMenu table={table} offers={offers} at={opened.value.at} close={close} />
    ) : null,
  );
  table.slots.add(
    "tools",
    () =>
      allowed.value ? (
        <button type="button" class="button" aria-expanded={opened.value !== undefined} onClick={toggle}>
          <Icon shape="plus" />
          <span class="roomy">{t("Add pieces")}</span>
        </button>
      ) : null,
    10,
  );
}
