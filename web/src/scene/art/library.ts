import type { Texture } from "three";
import { Emitter } from "../../net/emitter";
import { Atlas, type Side, textureOf } from "./atlas";
import { type Budget, type Demand, densityFor, sizeAt } from "./budget";
import { fetchAsset, Missing, resizing, withDecoded } from "./fetch";
import type { LoadedModel } from "./gltf";
import type { Slot } from "./shelves";

/** What the table needs of an asset. */
export interface Want {
  kind: "image" | "model";
  extent: [number, number];
  /** Whether all that shows the image can take it from a cell of a shared texture. */
  packed: boolean;
  /** Draws an image that is no asset, such as a template's card, at the size that the budget gives it. */
  paint?(width: number, height: number): Promise<ImageBitmap>;
}

interface Entry extends Demand, Pick<Want, "kind" | "paint"> {
  state: "waiting" | "loading" | "ready" | "missing" | "resting";
  /** The size that an image's texture should have. */
  planned: [number, number];
  packed: boolean;
  /** An image has a slot if it is packed, and otherwise a texture. */
  slot?: Slot;
  texture?: Texture<ImageBitmap>;
  model?: LoadedModel;
  texels: number;
}

const DOWNLOADS = 4;
const RETRY_MS = 5000;
/** The share of the budget for the empty cells of shared textures. Half of it lets them grow fast. */
const RESERVE = 1 / 5;
/** Packed images that differ by a few pixels get cells of one size. */
const CELL_STEP = 16;

/** Loads the images and models that a table shows, a few at a time and within a budget of texels. */
class Library extends Emitter<{ changed: [] }> {
  private budget: Budget = { texels: 0, side: 1 };
  private readonly entries = new Map<string, Entry>();
  private wanted: [string, Entry][] = [];
  private density = 1;
  private loading = 0;
  private readonly atlas = new Atlas();
  /** The slots that images have left, from which pieces are still drawn. */
  private readonly left: Slot[] = [];

  private readonly lent = new Map<string, Side>();

  /** Offers a picture that the page has put together itself, or with nothing takes it back. */
  lend(name: string, texture: Side["texture"] | undefined): void {
    if (texture) this.lent.set(name, { texture, columns: 1, rows: 1, cell: 0 });
    else this.lent.delete(name);
  }

  side(asset: string | undefined): Side | undefined {
    if (asset && this.lent.has(asset)) return this.lent.get(asset);
    const { slot, texture } = (asset && this.entries.get(asset)) || {};
    return slot ? this.atlas.side(slot) : texture && { texture, columns: 1, rows: 1, cell: 0 };
  }

  /** Call this once every piece has asked for its sides again. */
  settle(): void {
    if (this.left.length === 0) return;
    for (const slot of this.left.splice(0)) this.atlas.remove(slot);
    this.plan();
  }

  texture(asset: string | undefined): Texture<ImageBitmap> | undefined {
    return asset === undefined ? undefined : this.entries.get(asset)?.texture;
  }

  model(asset: string | undefined): LoadedModel | undefined {
    return asset === undefined ? undefined : this.entries.get(asset)?.model;
  }

  missing(asset: string): boolean {
    return this.entries.get(asset)?.state === "missing";
  }

  /** How many of the wanted assets are in each state, and the texels that are held. */
  status(): { wanted: number; ready: number; missing: number; texels: number } {
    const count = (test: (entry: Entry) => unknown) => this.wanted.filter(([, entry]) => test(entry)).length;
    return {
      wanted: this.wanted.length,
      ready: count(({ slot, texture, model }) => slot ?? texture ?? model),
      missing: count(({ state }) => state === "missing"),
      texels: [...this.entries.values()].reduce(
        (sum, { texels }) => sum + texels,
        this.atlas.shelves.empty(),
      ),
    };
  }

  /** Replaces what is wanted. The first assets are loaded first. */
  want(wants: ReadonlyMap<string, Want>, budget: Budget): void {
    this.budget = budget;
    const shown = new Set(this.wanted.map(([asset]) => asset));
    this.wanted = [...wants].map(([asset, want]) => {
      const entry = this.entries.get(asset) ?? { ...want, state: "waiting", planned: [1, 1], texels: 0 };
      // Somebody may have imported it since it was last asked for.
      if (entry.state === "missing" && !shown.has(asset)) entry.state = "waiting";
      entry.extent = want.extent;
      entry.packed &&= want.packed;
      this.entries.set(asset, entry);
      return [asset, entry];
    });
    this.plan();
  }

  private plan(): void {
    const wanted = new Set(this.wanted.map(([, entry]) => entry));
    const usable = [...wanted].filter(({ state }) => state !== "missing");
    const images = usable.filter(({ kind }) => kind === "image");
    // A model's textures are sized once, when it loads. Until then it counts as an image would.
    const fixed = usable.reduce((sum, { model }) => sum + (model?.texels ?? 0), 0);
    const texels = Math.max(this.budget.texels - fixed, this.budget.texels / 8);
    const reserve = images.some(({ packed }) => packed) ? RESERVE * texels : 0;
    this.density = densityFor(
      usable.filter(({ model }) => !model),
      { ...this.budget, texels: texels - reserve },
    );
    let spare = texels - Math.max(reserve, this.atlas.shelves.empty());
    for (const entry of images) {
      entry.planned = sizeAt(entry, this.density, this.budget.side);
      const planned = entry.planned[0] * entry.planned[1];
      if (entry.state === "ready" && (entry.texels > planned || entry.texels < planned / 3))
        entry.state = "waiting";
      spare -= planned;
    }
    // What has left the table stays while there is room, as a card that is turned down may come up again.
    for (const [asset, entry] of [...this.entries].reverse()) {
      if (wanted.has(entry) || entry.state === "loading") continue;
      spare -= entry.texels + (entry.model ? this.budget.texels / 16 : 0);
      if (spare > 0) continue;
      this.drop(asset, entry);
    }
    if (this.status().texels > this.budget.texels) this.atlas.shelves.tighten();
    for (const [asset, entry] of this.entries) {
      const moves = entry.slot && (entry.slot.page.closing || !entry.packed);
      if (!moves || entry.state === "loading") continue;
      if (!wanted.has(entry)) this.drop(asset, entry);
      else if (entry.state === "ready") entry.state = "waiting";
    }
    for (const [asset, entry] of this.wanted)
      if (entry.state === "waiting" && this.loading < DOWNLOADS) void this.load(asset, entry);
  }

  private drop(asset: string, { slot, texture, model }: Entry): void {
    if (slot) this.atlas.remove(slot);
    texture?.dispose();
    texture?.image.close();
    model?.dispose();
    this.entries.delete(asset);
  }

  private async load(asset: string, entry: Entry): Promise<void> {
    entry.state = "loading";
    this.loading++;
    try {
      if (entry.paint) this.hold(await entry.paint(...entry.planned), entry);
      else if (entry.kind === "image") await this.loadImage(await fetchAsset(asset), entry);
      else await this.loadModel(await fetchAsset(asset), entry);
      entry.state = "ready";
    } catch (error) {
      entry.state = error instanceof Missing ? "missing" : "resting";
      if (entry.state === "resting")
        setTimeout(() => {
          entry.state = "waiting";
          this.plan();
        }, RETRY_MS);
    }
    this.loading--;
    this.plan();
    this.emit("changed");
  }

  private async loadImage(file: Blob, entry: Entry): Promise<void> {
    const bitmap = await withDecoded(file, (whole) => {
      const step = entry.packed ? CELL_STEP : 1;
      entry.natural = [Math.ceil(whole.width / step) * step, Math.ceil(whole.height / step) * step];
      return createImageBitmap(whole, resizing(...sizeAt(entry, this.density, this.budget.side)));
    });
    this.hold(bitmap, entry);
  }

  private hold(bitmap: ImageBitmap, entry: Entry): void {
    entry.texels = bitmap.width * bitmap.height;
    if (entry.slot) this.left.push(entry.slot);
    entry.slot = entry.packed ? this.atlas.add(bitmap, (RESERVE / 2) * this.budget.texels) : undefined;
    if (entry.slot) {
      bitmap.close();
      return;
    }
    // Materials hold the texture, so one of a new size takes the old one's place inside it.
    entry.texture?.dispose();
    entry.texture?.image.close();
    entry.texture ??= textureOf(bitmap);
    entry.texture.image = bitmap;
    entry.texture.needsUpdate = true;
  }

  private async loadModel(file: Blob, entry: Entry): Promise<void> {
    const { readModel } = await import("./gltf");
    const [width, height] = sizeAt(entry, this.density, this.budget.side);
    entry.model = await readModel(await file.arrayBuffer(), width * height).catch(() => {
      throw new Missing();
    });
    entry.texels = entry.model.texels;
  }
}

export const library = new Library();

/** The name under which the picture of a map under fog is lent. */
export const tiledName = (piece = "") => `tiles of ${piece}`;
