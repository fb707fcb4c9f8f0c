import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../language";
import { builtIn } from "../../language/host";
import type { Entity, SceneEntity } from "../../net";
import { drawThumbnail, thumbnailSize } from "../../scene/thumbnails";
import { CardPicture } from "../../table/card-picture";
import type { Table } from "../../table/table";
import { takeToPlace } from "../../table/take";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import { toast } from "../../widgets/toasts";
import { byFace } from "./sort";
import "./search.css";

/** More pictures than this would be slow to draw. The filter finds the rest. */
const most = 120;

function nameOf(table: Table, { label, face, text, prefab }: SceneEntity): string {
  return builtIn(label) || face || text || builtIn(table.catalog.get(prefab)?.label) || prefab;
}

function Picture({ table, item }: { table: Table; item: SceneEntity }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const prefab = table.catalog.get(item.prefab);
  useLayoutEffect(() => {
    if (canvas.current && prefab) drawThumbnail(canvas.current, item, prefab);
  }, [item]);
  if (prefab?.kind === "card" || (item.image && item.back)) return <CardPicture card={item} pixels={160} />;
  return <canvas ref={canvas} width={thumbnailSize} height={thumbnailSize} />;
}

function Search({ table, source, items }: { table: Table; source: Entity; items: SceneEntity[] }) {
  const [filter, setFilter] = useState("");
  const toHand =
    table.me.value.seat !== undefined &&
    items.every(({ prefab }) => table.catalog.get(prefab)?.kind === "card");
  const found = items
    .map((item, pick) => ({ item, pick, name: nameOf(table, item) }))
    .filter(({ item, name }) =>
      `${name} ${item.text ?? ""}`.toLowerCase().includes(filter.trim().toLowerCase()),
    )
    .sort((a, b) => byFace(a.item, b.item));
  const choose = (pick: number) => {
    closeDialog();
    // A pick is a place in the list, which is another item's once something has come or gone.
    if (table.replica.entities.get(source.id)?.count !== items.length)
      toast({
        tone: "warning",
        text: t("“{name}” has changed. Search it again.", { name: table.nameOf(source) }),
      });
    else if (toHand) void table.send({ type: "draw", id: source.id, pick });
    else void takeToPlace(table, source, { pick });
  };
  return (
    <Dialog title={t("Search “{name}”", { name: table.nameOf(source) })} wide>
      <p class="hint">
        {toHand
          ? t(
              "Choose one to take it into your hand. This is not the order in which they lie, and the log tells everyone that you looked.",
            )
          : t(
              "Choose one to take it out. This is not the order in which they lie, and the log tells everyone that you looked.",
            )}
      </p>
      <input
        class="input"
        type="search"
        aria-label={t("Filter")}
        placeholder={t("Filter by name or text")}
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      <ul class="found">
        {found.slice(0, most).map(({ item, pick, name }) => (
          <li key={pick}>
            <button type="button" title={name} aria-label={name} onClick={() => choose(pick)}>
              <Picture table={table} item={item} />
              {item.prefab !== "card" && <span class="clip">{name}</span>}
            </button>
          </li>
        ))}
      </ul>
      {found.length === 0 && <p class="hint">{t("Nothing matches.")}</p>}
      {found.length > most && (
        <p class="hint">{t("Type to find the other {count}.", { count: found.length - most })}</p>
      )}
    </Dialog>
  );
}

export async function search(table: Table, source: Entity): Promise<void> {
  const result = await table.send({ type: "search", id: source.id });
  if (result.ok) openDialog(<Search table={table} source={source} items={result.items} />);
}

export async function peek(table: Table, { id }: Entity): Promise<void> {
  const result = await table.send({ type: "peek", id });
  if (!result.ok) return;
  const [card] = result.items;
  const image = card.image ?? (card.model?.texture ? { asset: card.model.texture } : undefined);
  const size = card.size ?? table.catalog.get(card.prefab)?.size;
  const description = card.metadata?.description;
  openDialog(
    <Dialog title={nameOf(table, card)}>
      <div class="peeked">
        {image || table.catalog.get(card.prefab)?.kind === "card" ? (
          <CardPicture card={{ ...card, image, size }} pixels={500} />
        ) : (
          <Picture table={table} item={card} />
        )}
      </div>
      {typeof description === "string" && <p>{description}</p>}
      <p class="hint">{t("Only you see it. The log tells everyone that you looked.")}</p>
    </Dialog>,
  );
}
