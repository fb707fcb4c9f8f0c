import {
  Color,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  type MeshStandardMaterial,
} from "three";
import { avatarDesigners } from "./avatar";
import { boardDesigners } from "./boards";
import { bookDesigner } from "./book";
import { cardDesigner, deckDesigner } from "./cards/card";
import { tileDesigner } from "./cards/tile";
import { chessDesigners } from "./chess";
import { containerDesigners } from "./containers";
import type { Designer, Look } from "./design";
import { dieDesigner } from "./dice";
import { discDesigners } from "./discs";
import { dominoDesigner } from "./domino";
import { figureDesigners } from "./figures";
import { modelLook } from "./imported/model-look";
import { printedDesign } from "./imported/printed";
import { captioned, standInDesign } from "./imported/stand-in";
import { disposeMaterial, materialOf } from "./material";
import { type Piece, type Prefab, sizeOf } from "./piece";
import { blockDesigner, shapeDesigners } from "./shapes";
import { signDesigners } from "./signs";
import { terrainDesigners } from "./terrain";

/** By the `look` of a prefab. */
export const designers = new Map<string, Designer>(
  Object.entries({
    book: bookDesigner,
    card: cardDesigner,
    deck: deckDesigner,
    die: dieDesigner,
    domino: dominoDesigner,
    edged: tileDesigner,
    ...avatarDesigners,
    ...boardDesigners,
    ...chessDesigners,
    ...containerDesigners,
    ...discDesigners,
    ...figureDesigners,
    ...shapeDesigners,
    ...signDesigners,
    ...terrainDesigners,
  }),
);

const UNKNOWN: Prefab = {
  name: "",
  label: "",
  size: [1, 1, 1],
  density: 0,
  friction: 0,
  look: "block",
  color: "#b0b0b0",
};

const looks = new Map<string, Look>();
const materials = new Map<string, MeshStandardMaterial>();

/** Returns a piece's look, from a cache. An unknown prefab or look is drawn as a block. */
export function lookOf(piece: Piece, prefab: Prefab = UNKNOWN): Look {
  const imported = modelLook(piece);
  if (imported) return imported;
  const subject = {
    ...captioned(piece, prefab),
    size: piece.size ?? prefab.size,
    color: piece.color ?? prefab.color,
  };
  const design =
    printedDesign(subject, prefab) ??
    standInDesign(subject, prefab) ??
    (designers.get(prefab.look) ?? blockDesigner)(subject, prefab);
  const finishKey = JSON.stringify(design.finish.key);
  const key = JSON.stringify(design.shape) + finishKey;
  let look = looks.get(key);
  if (!look) {
    const material = materials.get(finishKey) ?? design.finish.material?.() ?? materialOf(design.finish);
    materials.set(finishKey, material);
    look = { key, parts: [{ geometry: design.model(), material, tinted: true }] };
    looks.set(key, look);
  }
  return design.cell ? { ...look, cell: design.cell } : look;
}

/** Frees the looks that are no longer drawn, and the textures that only they used. */
export function sweepLooks(inUse: (key: string) => boolean): void {
  const kept = new Set<Material>();
  for (const [key, look] of looks) {
    if (inUse(key)) {
      for (const part of look.parts) kept.add(part.material);
      continue;
    }
    for (const part of look.parts) part.geometry.dispose();
    looks.delete(key);
  }
  for (const [key, material] of materials) {
    if (kept.has(material)) continue;
    disposeMaterial(material);
    materials.delete(key);
  }
}

/** One piece on its own, sized and coloured, for what is not drawn in batches. */
export function meshOf(piece: Piece, prefab: Prefab = UNKNOWN): InstancedMesh {
  const { parts, cell } = lookOf(piece, prefab);
  let { geometry, material } = parts[0];
  if (cell)
    geometry = geometry.clone().setAttribute("cell", new InstancedBufferAttribute(new Float32Array(cell), 2));
  const mesh = new InstancedMesh(geometry, material, 1);
  mesh.setColorAt(0, new Color(piece.color ?? prefab.color));
  mesh.scale.set(...sizeOf(piece, prefab));
  return mesh;
}
