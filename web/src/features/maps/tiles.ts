// Puts the picture of a map under fog together from the tiles that the host has revealed.
import type { Texture } from "three";
import type { MapTile } from "../../net";
import { textureOf } from "../../scene/art/atlas";
import { fetchAsset, Missing } from "../../scene/art/fetch";
import { library, tiledName } from "../../scene/art/library";
import type { Table } from "../../table/table";

/** Milliseconds between rounds of fetching. A walking figure changes its tiles far more often. */
const [PACE, RETRY] = [150, 3000];

/** Tiles that are fetched at once, and the most pixels along one. */
const [AT_ONCE, FINEST] = [8, 384];

interface Picture {
  texture: Texture<HTMLCanvasElement>;
  /** The columns and rows that it was made for. */
  cut: string;
  /** The asset that each tile was last drawn from, by its id. */
  drawn: Map<string, MapTile>;
}

const cutOf = ({ columns, rows }: MapTile) => `${columns} ${rows}`;

/** Returns a tile's place on its picture, in whole pixels. */
function placeOf({ width, height }: HTMLCanvasElement, tile: MapTile): [number, number, number, number] {
  const [across, down] = [width / tile.columns, height / tile.rows];
  return [tile.column * across, tile.row * down, across, down];
}

export function showTiles({ replica, pieces, stage, closed }: Table): void {
  const pictures = new Map<string, Picture>();
  const tiles = replica.records("tiles");
  const side = Math.min(
    stage.renderer.capabilities.maxTextureSize,
    matchMedia("(pointer: coarse)").matches ? 3072 : 4096,
  );
  let busy = false;

  const drop = (piece: string) => {
    pictures.get(piece)?.texture.dispose();
    pictures.delete(piece);
    library.lend(tiledName(piece), undefined);
  };
  const pictureFor = (tile: MapTile): Picture => {
    const known = pictures.get(tile.piece);
    if (known?.cut === cutOf(tile)) return known;
    drop(tile.piece);
    const [width, height] = [tile.columns, tile.rows].map(
      (count) => count * Math.min(FINEST, Math.floor(side / count)),
    );
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.fillRect(0, 0, width, height);
    const picture = { texture: textureOf(canvas), cut: cutOf(tile), drawn: new Map() };
    pictures.set(tile.piece, picture);
    library.lend(tiledName(tile.piece), picture.texture);
    pieces.refresh(({ id }) => id === tile.piece);
    return picture;
  };
  const draw = async (tile: MapTile): Promise<boolean> => {
    const { texture, drawn } = pictureFor(tile);
    try {
      const bitmap = await createImageBitmap(await fetchAsset(tile.asset));
      texture.image.getContext("2d")?.drawImage(bitmap, ...placeOf(texture.image, tile));
      bitmap.close();
    } catch (error) {
      if (!(error instanceof Missing)) return false;
    }
    drawn.set(tile.id, tile);
    return true;
  };
  const wanted = () =>
    [...tiles.values()].filter((tile) => pictureFor(tile).drawn.get(tile.id)?.asset !== tile.asset);

  const catchUp = async () => {
    for (const [piece, { texture, drawn }] of pictures) {
      if (!replica.entities.get(piece)?.tiled) drop(piece);
      for (const [id, tile] of drawn) {
        if (tiles.has(id)) continue;
        texture.image.getContext("2d")?.fillRect(...placeOf(texture.image, tile));
        texture.needsUpdate = drawn.delete(id);
      }
    }
    if (busy) return;
    busy = true;
    for (let round = wanted(); round.length > 0 && !closed.aborted; round = wanted()) {
      const began = performance.now();
      let fetched = true;
      while (round.length > 0 && fetched && performance.now() - began < 1000)
        fetched = (await Promise.all(round.splice(0, AT_ONCE).map(draw))).every(Boolean);
      for (const { texture } of pictures.values()) texture.needsUpdate = true;
      stage.invalidate();
      await new Promise((resolve) => setTimeout(resolve, fetched ? PACE : RETRY));
    }
    busy = false;
  };
  replica.on("recordsChanged", (kind) => kind === "tiles" && catchUp());
  closed.addEventListener("abort", () => [...pictures.keys()].forEach(drop));
  void catchUp();
}
