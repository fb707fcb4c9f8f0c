// The only file that knows pdf.js. The legacy build is the one for all the browsers that the page supports.
import {
  GlobalWorkerOptions,
  getDocument,
  PasswordException,
  PDFDataRangeTransport,
  type PDFDocumentProxy,
  type PDFPageProxy,
  Util,
  VerbosityLevel,
  version,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import { t } from "../../language";
import { sitePath } from "../../site";
import { fetchRange } from "./ranges";
import { canvasFor, type Heading, type Jump, type Leaf, type Run, Unreadable, type Volume } from "./volume";

/** build.mjs copies the worker, the decoders, the character maps and two fonts here. */
const FOLDER = sitePath(`/static/pdfjs-${version}/`);
/** Opening a PDF may read a chunk beside each of its pages, so chunks are small. */
const CHUNK = 16 * 1024;
const MOST_PAGES = 3000;
const MOST_HEADINGS = 1000;
/** An image of more pixels is left out of its page. A scan of A3 at 600 dpi has 70 million. */
const MOST_IMAGE_PIXELS = 100e6;

GlobalWorkerOptions.workerSrc = `${FOLDER}worker.js`;

/** Given no address for fonts, pdf.js uses the device's for text, and asks here for its symbols, maps and decoders. */
class BundledFiles {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const response = await fetch(FOLDER + encodeURIComponent(filename));
    if (!response.ok) throw new Error(`The server lacks ${filename}.`);
    return new Uint8Array(await response.arrayBuffer());
  }
}

function jumpTo(pdf: PDFDocumentProxy, destination: string | unknown[]): Jump {
  const find = async () => {
    const [target] =
      (typeof destination === "string" ? await pdf.getDestination(destination) : destination) ?? [];
    return typeof target === "number" ? target : pdf.getPageIndex(target as { num: number; gen: number });
  };
  return { page: () => find().catch(() => undefined) };
}

function leafOf(pdf: PDFDocumentProxy, page: PDFPageProxy): Leaf {
  const { width: across, height: down } = page.getViewport({ scale: 1 });
  const unit = page.getViewport({ scale: 1 / across });
  return {
    aspect: down / across,
    async draw({ width, signal, withoutFrames }) {
      signal.throwIfAborted();
      const canvas = canvasFor(down / across, width);
      const viewport = page.getViewport({ scale: canvas.width / across });
      const task = page.render({ canvas, viewport, intent: withoutFrames ? "print" : "display" });
      const cancel = () => task.cancel();
      signal.addEventListener("abort", cancel);
      await task.promise.finally(() => signal.removeEventListener("abort", cancel));
      return canvas;
    },
    async runs() {
      // Safari cannot iterate over a stream, as getTextContent does.
      const stream: ReadableStream<Awaited<ReturnType<typeof page.getTextContent>>> =
        page.streamTextContent();
      const reader = stream.getReader();
      const families: Record<string, { fontFamily: string }> = {};
      const runs: Run[] = [];
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        Object.assign(families, part.value.styles);
        for (const item of part.value.items) {
          if (!("str" in item)) continue;
          const [a, b, c, d, x, y] = Util.transform(unit.transform, item.transform);
          runs.push({
            text: item.str,
            x,
            y,
            angle: (Math.atan2(b, a) * 180) / Math.PI,
            length: (item.width * unit.userUnit) / across,
            size: Math.hypot(c, d),
            family: families[item.fontName]?.fontFamily ?? "sans-serif",
            endsLine: item.hasEOL,
          });
        }
      }
      return runs;
    },
    async links() {
      const notes: { subtype?: string; dest?: string | unknown[]; rect: number[] }[] =
        await page.getAnnotations();
      // Only a destination inside the book makes a link. Addresses and actions are left alone.
      return notes.flatMap(({ subtype, dest, rect }) => {
        if (subtype !== "Link" || !dest) return [];
        const [x1, y1] = unit.convertToViewportPoint(rect[0], rect[1]);
        const [x2, y2] = unit.convertToViewportPoint(rect[2], rect[3]);
        return {
          ...jumpTo(pdf, dest),
          box: [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1), Math.abs(y2 - y1)],
        };
      });
    },
    release: () => void page.cleanup(),
  };
}

type Outline = Awaited<ReturnType<PDFDocumentProxy["getOutline"]>> | null;

function headings(pdf: PDFDocumentProxy, outline: Outline, depth = 0): Heading[] {
  return (outline ?? []).flatMap(({ title, dest, items }) => [
    ...(dest ? [{ title, depth, ...jumpTo(pdf, dest) }] : []),
    ...(depth < 3 ? headings(pdf, items, depth + 1) : []),
  ]);
}

function explained(error: unknown, password: string | undefined): Unreadable {
  if (!(error instanceof PasswordException))
    return new Unreadable(t("This PDF is damaged, and cannot be read."));
  const text = password
    ? t("That is not this PDF's password.")
    : t("This PDF is encrypted, and needs its password.");
  return new Unreadable(text, "password");
}

export interface Opening {
  password?: string;
  /** Closes the PDF. */
  signal: AbortSignal;
  /** Is told if a part of the file cannot be had, after which the PDF answers no more. */
  lost(error: unknown): void;
}

/** Opens a PDF, and fetches each part of it only when a page needs that. It runs no script and follows no address. */
export async function openPDF(asset: string, { password, signal, lost }: Opening): Promise<Volume> {
  const { bytes, total } = await fetchRange(asset, 0, CHUNK, signal);
  signal.throwIfAborted();
  const range = new PDFDataRangeTransport(total, bytes);
  range.requestDataRange = (begin, end) =>
    void fetchRange(asset, begin, end, signal).then(
      ({ bytes }) =>
        signal.aborted || range.onDataRange(begin, bytes.length === total ? bytes.slice(begin, end) : bytes),
      lost,
    );
  const task = getDocument({
    range,
    password,
    rangeChunkSize: CHUNK,
    disableAutoFetch: true,
    disableStream: true,
    BinaryDataFactory: BundledFiles,
    // For the slower decoders in script, where a proxy's policy forbids WebAssembly.
    wasmUrl: FOLDER,
    maxImageSize: MOST_IMAGE_PIXELS,
    verbosity: VerbosityLevel.ERRORS,
  });
  signal.addEventListener("abort", () => void task.destroy());
  const pdf = await task.promise.catch((error) => {
    throw explained(error, password);
  });
  if (pdf.numPages === 0) throw new Unreadable(t("This PDF has no pages."));
  if (pdf.numPages > MOST_PAGES)
    throw new Unreadable(
      t("This PDF has {pages} pages, which is past the limit of {most}.", {
        pages: pdf.numPages,
        most: MOST_PAGES,
      }),
    );
  return {
    pages: pdf.numPages,
    hasText: true,
    leaf: async (page) => leafOf(pdf, await pdf.getPage(page + 1)),
    contents: async () => headings(pdf, await pdf.getOutline()).slice(0, MOST_HEADINGS),
  };
}
