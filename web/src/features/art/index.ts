import type { Entity } from "../../net";
import { type Budget, budgetOf } from "../../scene/art/budget";
import { library, type Want } from "../../scene/art/library";
import { sizeOf } from "../../scene/looks";
import { tileForm } from "../../scene/looks/cards/tile";
import { faceName, paintFace, templateOf, templates } from "../../scene/templates/known";
import type { Table } from "../../table/table";
import { Puppets } from "./puppets";

/** Arrivals are shown together this often, since each showing goes over every piece. */
const SHOW_MS = 150;
/** The prefabs that come by the hundred, each piece with a picture of its own. */
const PACKED = ["card", "deck", "tile", "token", "standee"];

function deviceBudget(maxSide: number): Budget {
  const small =
    matchMedia("(pointer: coarse)").matches || /Android|OculusBrowser|Mobile/.test(navigator.userAgent);
  return small ? budgetOf(160, Math.min(maxSide, 4096)) : budgetOf(512, Math.min(maxSide, 8192));
}

const hasArt = ({ image, back, model, fields }: Entity) => Boolean(image ?? back ?? model ?? fields);

/** What the replica's pieces need, the player's hand first and then what covers most of the table. */
function wantsOf(table: Table): Map<string, Want> {
  const wants = new Map<string, Want & { weight: number }>();
  const inAtlas = ({ prefab }: Entity) => PACKED.includes(prefab) || tileForm(prefab) !== undefined;
  for (const entity of table.replica.entities.values()) {
    if (!hasArt(entity)) continue;
    const scale = table.motion.world(entity.id)?.scale ?? [1, 1, 1];
    const [x, y, z] = sizeOf(entity, table.catalog.get(entity.prefab)).map(
      (edge, axis) => edge * scale[axis],
    );
    const add = (
      asset: string | undefined,
      kind: Want["kind"],
      width: number,
      height: number,
      packs = false,
    ) => {
      if (!asset) return;
      const { extent, weight, packed } = wants.get(asset) ?? { extent: [0, 0], weight: 0, packed: true };
      wants.set(asset, {
        kind,
        extent: [Math.max(extent[0], width), Math.max(extent[1], height)],
        packed: packed && packs,
        weight: weight + (entity.hand ? 1e4 : x * z),
      });
    };
    // A die's image has up to five faces across.
    if (table.catalog.get(entity.prefab)?.kind === "die") add(entity.image?.asset, "image", 5 * x, 5 * x);
    const [face, template] = [faceName(entity), templateOf(entity)];
    for (const image of [face ?? entity.image?.asset, entity.back?.asset])
      add(image, "image", x, entity.prefab === "standee" ? y : z, inAtlas(entity));
    const painted = face && wants.get(face);
    if (painted && template) painted.paint = (width, height) => paintFace(template, entity, width, height);
    // A model's surface is unwrapped on to about this much.
    const skin = 1.5 * Math.max(x, y, z);
    add(entity.model?.asset, "model", skin, skin);
    add(entity.model?.texture, "image", skin, skin);
  }
  return new Map([...wants].sort(([, a], [, b]) => b.weight - a.weight));
}

const shown = new WeakMap<Table, Puppets>();

/** How far each piece's first clip has played, in seconds, as it was last drawn. */
export function clipTimes(table: Table): Record<string, number | undefined> {
  const all = shown.get(table)?.all ?? [];
  return Object.fromEntries(
    all.map(({ piece, player }) => [piece.entity.id, player.playing[0]?.action.time]),
  );
}

/** Loads the images and models of the pieces in sight, and draws each piece anew as its art comes. */
export function importedArt(table: Table): void {
  const { replica, closed } = table;
  const budget = deviceBudget(table.stage.renderer.capabilities.maxTextureSize);
  const soon = (work: () => void, wait: number) => {
    let waiting = false;
    return () => {
      if (waiting) return;
      waiting = true;
      setTimeout(() => {
        waiting = false;
        if (!closed.aborted) work();
      }, wait);
    };
  };
  const puppets = new Puppets(table);
  shown.set(table, puppets);
  const ask = soon(() => {
    library.want(wantsOf(table), budget);
    puppets.refresh();
  }, 0);
  const show = soon(() => {
    table.pieces.refresh(hasArt);
    puppets.refresh();
    table.outlines.refresh();
    library.settle();
    table.stage.invalidate(true);
  }, SHOW_MS);
  const review = (entity: Entity) => (hasArt(entity) || puppets.all.length > 0) && ask();
  replica.on("entityCreated", review);
  replica.on("entityChanged", review);
  replica.on("entityDeleted", review);
  closed.addEventListener("abort", library.on("changed", show));
  const learnTemplates = () => {
    templates.value = new Map(replica.records("templates"));
    table.pieces.refresh(hasArt);
    ask();
  };
  replica.on("recordsChanged", (kind) => kind === "templates" && learnTemplates());
  learnTemplates();
}
