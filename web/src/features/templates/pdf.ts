import { Duplex, grayscale, PDFDocument, type PDFImage, PrintScaling } from "@cantoo/pdf-lib";
import { t } from "../../language";
import { drawPlainCard } from "../../scene/looks/cards/card";
import type { Piece } from "../../scene/looks/piece";
import { prepareFace, templateOf } from "../../scene/templates/known";
import { loadPicture } from "../../scene/templates/pictures";
import { type Grid, gridFor, marksOf, type Paper, papers, placeOf, type Size } from "./imposition";

const POINTS = 72 / 25.4;
/** 300 to the inch. */
const PIXELS = 300 / 25.4;
/** The longer side of a card that no template gives a size: a poker card's. */
const USUAL_LENGTH = 88;

export interface PrintJob {
  title: string;
  cards: Piece[];
  paper: Paper;
  backs: boolean;
  /** Hears how many cards are done. */
  progress(done: number): void;
  signal: AbortSignal;
}

function sizeOf(card: Piece): Size {
  const [across, , down] = card.size ?? [1, 0, 1.4];
  const edge = (length: number) => Math.max(Math.round((USUAL_LENGTH * length) / Math.max(across, down)), 10);
  return templateOf(card)?.size ?? [edge(across), edge(down)];
}

/** Draws one side of a card to its very corners, as a JPEG. It fails if a picture cannot be had. */
async function sideOf(side: Piece, size: Size): Promise<ArrayBuffer> {
  const [width, height] = size.map((length) => Math.round(length * PIXELS));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  const [template, image] = [templateOf(side), side.image ?? side.back];
  const painting = template && (await prepareFace(template, side, width));
  const picture = !template && image && (await loadPicture(image.asset, Math.max(width, height)));
  if (!pen || painting?.lacking || (!template && image && !picture))
    throw new Error(
      side.label
        ? t("A picture for “{name}” could not be fetched.", { name: side.label })
        : t("A picture for one of the cards could not be fetched."),
    );
  if (painting) painting.draw(pen);
  else if (picture) pen.drawImage(picture, 0, 0, width, height);
  else drawPlainCard(pen, side);
  // A JPEG would make black of what is transparent.
  Object.assign(pen, { globalCompositeOperation: "destination-over", fillStyle: "#ffffff" }).fillRect(
    0,
    0,
    width,
    height,
  );
  const jpeg = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
  if (!jpeg) throw new Error(t("This browser has run out of memory for the pictures."));
  return jpeg.arrayBuffer();
}

const faceOf = ({ label, text, face, image, fields, color }: Piece): Piece => ({
  label,
  text,
  face,
  image,
  fields,
  color,
});
const backOf = ({ back, color }: Piece): Piece => ({ back, color });

/** Lays cards out at their true size, with cut marks. Each picture is stored once, however many cards have it. */
export async function pdfOf({ title, cards, paper, backs, progress, signal }: PrintJob): Promise<Blob> {
  const pdf = await PDFDocument.create();
  pdf.setTitle(title);
  pdf.setCreator("Baize");
  const preferences = pdf.catalog.getOrCreateViewerPreferences();
  preferences.setPrintScaling(PrintScaling.None);
  const images = new Map<string, PDFImage>();

  const addPage = async (grid: Grid, sides: Piece[], back: boolean) => {
    const page = pdf.addPage([grid.page[0] * POINTS, grid.page[1] * POINTS]);
    const at = (x: number, y: number) => ({ x: x * POINTS, y: (grid.page[1] - y) * POINTS });
    const [width, height] = grid.card;
    for (const [nth, side] of sides.entries()) {
      signal.throwIfAborted();
      const key = JSON.stringify([side, grid.card]);
      const image = images.get(key) ?? (await pdf.embedJpg(await sideOf(side, grid.card)));
      images.set(key, image);
      const [x, y] = placeOf(grid, nth, back);
      page.drawImage(image, { ...at(x, y + height), width: width * POINTS, height: height * POINTS });
    }
    for (const [from, to] of marksOf(grid))
      page.drawLine({ start: at(...from), end: at(...to), thickness: 0.35, color: grayscale(0) });
  };

  let done = 0;
  for (const size of new Set(cards.map((card) => sizeOf(card).join()))) {
    const alike = cards.filter((card) => sizeOf(card).join() === size);
    const grid = gridFor(sizeOf(alike[0]), papers[paper]);
    const upright = grid.page[0] < grid.page[1];
    if (backs) preferences.setDuplex(upright ? Duplex.DuplexFlipLongEdge : Duplex.DuplexFlipShortEdge);
    while (alike.length > 0) {
      const some = alike.splice(0, grid.columns * grid.rows);
      await addPage(grid, some.map(faceOf), false);
      if (backs) await addPage(grid, some.map(backOf), true);
      done += some.length;
      progress(done);
    }
  }
  return new Blob([(await pdf.save()) as Uint8Array<ArrayBuffer>], { type: "application/pdf" });
}
