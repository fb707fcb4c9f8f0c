import { type BufferGeometry, CanvasTexture, Shape, SRGBColorSpace, type Texture, Vector2 } from "three";
import type { Side } from "../../art/atlas";
import { library, tiledName } from "../../art/library";
import { faceName } from "../../templates/known";
import { drawPlainCard } from "../cards/card";
import { cardOutline } from "../cards/outline";
import { PAPER } from "../cards/suits";
import { cornersOf, drawTile, layersOf, tileForm } from "../cards/tile";
import type { Design, Subject } from "../design";
import { picture } from "../drawing";
import { bare, join, paint, project } from "../model";
import { countOf, type Piece, type Prefab } from "../piece";
import { box, plate, roundedOutline } from "../solids";
import { contours } from "./contour";
import { BACK_OFFSET, printMaterial } from "./print";

const MASK = 96;
/** The share of a standee's height that its foot takes. */
const FOOT = 0.09;

/** A plate in the XY plane of the unit cube, printed on both sides. */
function printedPlate(outline: Shape, thickness = 1): BufferGeometry {
  return project(plate(outline, thickness), ({ x, y }, { z }) =>
    Math.abs(z) > 0.9 ? [0.5 + Math.sign(z) * x + (z < 0 ? BACK_OFFSET : 0), 0.5 - y] : undefined,
  );
}

const flat = (outline: Shape) => printedPlate(outline).rotateX(-Math.PI / 2);
const square = () => new Shape(roundedOutline(1, 1, 0, 1));

function cutOut({ texture }: Side): BufferGeometry[] {
  const image = texture.image as ImageBitmap;
  const pen = Object.assign(document.createElement("canvas"), { width: MASK, height: MASK }).getContext(
    "2d",
    {
      willReadFrequently: true,
    },
  );
  if (!pen) return [flat(square())];
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, MASK, MASK);
  const loops = contours(
    pen.getImageData(0, 0, MASK, MASK).data.filter((_, i) => i % 4 === 3),
    MASK,
  );
  return (loops.length > 0 ? loops.map((loop) => new Shape(loop)) : [square()]).map(flat);
}

function standee(): BufferGeometry[] {
  const sign = printedPlate(new Shape(roundedOutline(1, 1, 0.05)), 0.08).scale(1, 1 - FOOT, 1);
  const foot = bare(
    box([1, FOOT * 0.6, 1], [0, FOOT * 0.3 - 0.5, 0]),
    box([0.45, FOOT, 0.25], [0, FOOT * 0.6 - 0.5, 0]),
  );
  return [...paint(PAPER, sign.translate(0, FOOT / 2, 0)), ...paint(0.3, foot)];
}

/** Piles up copies of a plate within its own height, with gaps by which to count them. */
function layered(plate: BufferGeometry, layers: number): BufferGeometry[] {
  if (layers === 1) return [plate];
  const thickness = 0.8 / layers;
  return Array.from({ length: layers }, (_, n) =>
    plate
      .clone()
      .scale(1, thickness, 1)
      .translate(0, (n / (layers - 1) - 0.5) * (1 - thickness), 0),
  );
}

const keyOf = (side: Side | undefined) => side?.texture.id;

/** The side of a card that has no image: its words, a standard face, or the standard back. */
function drawnSide(piece: Piece): Side {
  const form = tileForm(piece.prefab);
  const canvas = form
    ? picture(form.width, form.depth, 256, (pen) => drawTile(pen, piece, form))
    : picture(200, 280, 280, (pen) => drawPlainCard(pen, piece));
  const texture = Object.assign(new CanvasTexture(canvas), {
    colorSpace: SRGBColorSpace,
    flipY: false,
    anisotropy: 4,
  });
  return { texture, columns: 1, rows: 1, cell: 0 };
}

/** Cards of one form and colour share the standard back, and all share a blank face. */
const sharedSides = new Map<string, Side>();

function sharedSide(piece: Pick<Piece, "prefab" | "color" | "label">): Side {
  const key = JSON.stringify([tileForm(piece.prefab), piece.color, piece.label]);
  const side = sharedSides.get(key) ?? drawnSide(piece);
  sharedSides.set(key, side);
  return side;
}

function cardDesign(
  piece: Subject,
  image: Side | undefined,
  ownBack: Side | undefined,
  layers: number,
): Design {
  const { face, label, text, color, size } = piece;
  const back = ownBack ?? sharedSide({ prefab: piece.prefab, color });
  const form = tileForm(piece.prefab);
  // A card with no face to show is a secret, and has its back on both sides.
  const front = image ?? (face || label || text ? undefined : back);
  const aspect = Math.max(0.1, Math.round((10 * size[0]) / size[2]) / 10);
  return {
    shape: ["printed card", form ?? aspect, piece.outline, layers],
    model() {
      const outline = form
        ? cornersOf(form).map(({ x, y }) => new Vector2(x / form.width, y / form.depth))
        : cardOutline(piece.outline, aspect);
      return join(paint(PAPER, ...layered(flat(new Shape(outline)), layers)));
    },
    cell: [front?.cell ?? 0, back.cell],
    finish: {
      key: [keyOf(front) ?? [face, label, text, color], keyOf(back)],
      roughness: 0,
      material() {
        const shown = front ?? drawnSide(piece);
        const material = printMaterial(shown, back, size);
        const own: Texture | undefined = front ? undefined : shown.texture;
        material.addEventListener("dispose", () => own?.dispose());
        return material;
      },
    },
  };
}

const slabs = ["tile", "board", "map", "mat", "note", "block", "plank"];

/** The design of a piece whose image or back has loaded, if its prefab can carry one. */
export function printedDesign(piece: Subject, prefab: Prefab): Design | undefined {
  const painted = faceName(piece);
  const image = library.side(piece.tiled ? tiledName(piece.id) : (painted ?? piece.image?.asset));
  const ownBack = library.side(piece.back?.asset);
  const name = prefab.name.startsWith("cutout-") ? "cutout" : prefab.name;
  const isCard = prefab.kind === "card" || (prefab.kind === "deck" && countOf(piece) > 0);
  const layers = layersOf(piece, prefab);
  // A texture of its words for each card that waits for its turn would be far past the budget.
  if (isCard && painted) return cardDesign(piece, image ?? sharedSide({ label: " " }), ownBack, layers);
  if (isCard && name !== "cutout")
    return image || ownBack ? cardDesign(piece, image, ownBack, layers) : undefined;
  // A piece with no face to show is a secret, and has its back on both sides.
  const secret = !piece.image && (isCard || (piece.hideWhenFaceDown && !piece.label && !piece.text));
  const face = secret ? ownBack : image;
  if (!face) return undefined;
  let model: () => BufferGeometry[];
  if (name === "cutout") model = () => cutOut(face).map((part) => (secret ? part.rotateZ(Math.PI) : part));
  else if (name === "token") model = () => [flat(new Shape(roundedOutline(1, 1, 0.5, 9)))];
  else if (name === "standee") model = standee;
  else if (slabs.includes(name)) model = () => [flat(square())];
  else return undefined;
  const back = ownBack ?? (["cutout", "token", "standee", "tile"].includes(name) ? face : undefined);
  const grid = piece.grid?.drawn ? piece.grid : undefined;
  return {
    shape: ["printed", name, name === "cutout" && secret, layers],
    model: () => join(model().flatMap((part) => layered(part, layers))),
    cell: [face.cell, back?.cell ?? 0],
    finish: {
      key: [keyOf(face), keyOf(back), grid && [grid, piece.size]],
      roughness: 0,
      material: () => printMaterial(face, back, piece.size, grid),
    },
  };
}
