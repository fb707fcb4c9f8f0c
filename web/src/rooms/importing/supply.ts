// Sends a save's art in as many uploads as it takes: the first with the save, and the rest to its room.
import { t } from "../../language";
import type { Report } from "../../net";
import { messageOf, toast } from "../../widgets/toasts";
import { api, call, roomRoute } from "../api";
import { classify, type Picked } from "./files";
import { bytesOf, filesFor, inBatches, namedIn, shapesFirst } from "./mods";
import { askForMods } from "./mods-folder";
import { Cancelled, type Share, upload } from "./upload";

/** An import's files. `first` go with it, and what the room then lacks is looked for in `folder`. */
export interface Shipment {
  first: Picked[];
  folder: Picked[];
  share?: Share;
  /** The paths of files that were dropped, and are not sent. */
  unsent?: string[];
}

/** A larger save is refused by a server with the default limits, and is not worth reading here. */
const LARGEST_SAVE = 64 << 20;

/** As in the notes of the server. */
const MOST_NAMED = 1000;

/**
 * Asks for the Mods folder if the files are a Tabletop Simulator save without its art, and picks the art that
 * it names. `once` is for a player who cannot send more later. There is no answer if they think better of it.
 */
export async function gather(files: Picked[], once = false): Promise<Shipment | undefined> {
  const asTheyAre = { first: files, folder: [] };
  const { kind, main } = classify(files);
  const [save] = main;
  if (kind !== "table" || main.length > 1 || /\.(baize|ttsmod)$/i.test(save.path)) return asTheyAre;
  const text = save.file.size <= LARGEST_SAVE ? await save.file.text() : "";
  if (!/ObjectStates|"posX"/i.test(text)) return asTheyAre;
  const { pieces, others } = namedIn(text);
  // A Workshop upload is not JSON, so all of its URLs are among the others.
  const count = (text.includes("ObjectStates\0") ? others : pieces).length;
  let folder: Picked[] | undefined = files.filter((picked) => picked !== save);
  const { uploadBytes } = await api.server();
  if (folder.length > 0 && inBatches(files, uploadBytes)[0]?.length === files.length) return asTheyAre;
  if (folder.length === 0 && count > 0) {
    folder = await askForMods({
      title: t("Bring this game’s art"),
      text: t(
        "“{name}” names {count|# file|# files} of art, which Tabletop Simulator keeps in this folder:",
        { name: save.file.name, count },
      ),
      without: t("Open without art"),
    });
  }
  if (!folder) return undefined;
  const art = shapesFirst(filesFor([...pieces, ...others], folder));
  const [first] = inBatches([save, ...art], uploadBytes, once ? uploadBytes : undefined);
  const without = (sent: Picked[]) => {
    const gone = new Set([save, ...sent]);
    return files.filter((picked) => !gone.has(picked)).map(({ path }) => path);
  };
  if (first?.[0] !== save) return { first: [save], folder: [], unsent: without([]) };
  const rest = bytesOf(art) + save.file.size - bytesOf(first);
  return rest === 0 || once
    ? { first, folder: [], unsent: without(first) }
    : { first, folder, share: { before: 0, after: rest }, unsent: without(art) };
}

/** An owner's way into a room. The token is the owner link's, or that of a player who is an owner. */
export interface ArtRoom {
  id: string;
  token: string;
}

function merged(report: Report, { counts, notes = [], missing }: Report): Report {
  const sum = (key: "images" | "models" | "pdfs") => (report.counts[key] ?? 0) + (counts[key] ?? 0);
  return {
    counts: { ...report.counts, images: sum("images"), models: sum("models"), pdfs: sum("pdfs") },
    notes: [
      ...(report.notes ?? []),
      ...notes.filter(({ text }) => !report.notes?.some((n) => n.text === text)),
    ],
    missing,
  };
}

/**
 * Sends what a room lacks and a folder has, and returns a report with that added. What has arrived stays if
 * the rest fails, so a failure is a note.
 */
export async function supply(
  room: ArtRoom,
  { folder, first, unsent = [] }: Shipment,
  report: Report,
): Promise<Report> {
  if (unsent.length > 0) {
    const text = t("Files that the save does not name, or that did not fit in the upload, were not sent");
    const note = { text, count: unsent.length, names: unsent.slice(0, MOST_NAMED) };
    report = { ...report, notes: [...(report.notes ?? []), note] };
  }
  if (folder.length === 0) return report;
  const route = `${roomRoute(room.id)}/art`;
  try {
    const lacking: { urls: string[]; missing: number } = await (await call("GET", route, room.token)).json();
    report = { ...report, missing: lacking.missing };
    const batches = inBatches(filesFor(lacking.urls, folder), (await api.server()).uploadBytes);
    const share = { before: bytesOf(first), after: bytesOf(batches.flat()) };
    for (const batch of batches) {
      share.after -= bytesOf(batch);
      const sent = await upload<{ report: Report }>(route, t("the art"), batch, room.token, {
        share: { ...share },
      });
      report = merged(report, sent.report);
      share.before += bytesOf(batch);
    }
  } catch (error) {
    if (error instanceof Cancelled) return report;
    const note = {
      text: t("Some art could not be sent. {problem}", { problem: messageOf(error) }),
      count: 1,
    };
    return { ...report, notes: [...(report.notes ?? []), note] };
  }
  return report;
}

const nothing = { pieces: 0, cards: 0, attached: 0, joints: 0, zones: 0, images: 0, models: 0 };

/** Asks for the Mods folder, and gives a room the art in it that its pieces lack. It returns a report if any came. */
export async function findMissingArt(room: ArtRoom): Promise<Report | undefined> {
  const folder = await askForMods({
    title: t("Find missing art"),
    text: t("Tabletop Simulator keeps the art of each game that it has loaded in this folder:"),
  });
  if (!folder) return undefined;
  const report = await supply(room, { first: [], folder }, { counts: nothing });
  const { images, models, pdfs } = report.counts;
  if (images || models || pdfs || report.notes?.length) return report;
  toast(
    report.missing === 0
      ? { text: t("This table lacks no art.") }
      : { text: t("That folder has none of the art that this table lacks."), tone: "warning" },
  );
  return undefined;
}
