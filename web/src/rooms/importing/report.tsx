import { t } from "../../language";
import type { Report } from "../../net";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import { toast } from "../../widgets/toasts";
import type { Changed } from "../api";
import { type ArtRoom, findMissingArt } from "./supply";
import "./importing.css";

/** What stands beside a count, without the number. */
const nouns: Record<keyof Report["counts"], (count: number) => string> = {
  pieces: (count) => t("{count|piece|pieces}", { count }),
  cards: (count) => t("{count|card|cards}", { count }),
  attached: (count) => t("{count|attached piece|attached pieces}", { count }),
  joints: (count) => t("{count|joint|joints}", { count }),
  zones: (count) => t("{count|zone|zones}", { count }),
  images: (count) => t("{count|image|images}", { count }),
  models: (count) => t("{count|model|models}", { count }),
  pdfs: (count) => t("{count|PDF|PDFs}", { count }),
};

/** By the server's word for what a column gives. */
const gifts: Record<string, string | undefined> = {
  names: t("names", undefined, "from a column"),
  copies: t("copies", undefined, "from a column"),
  faces: t("faces", undefined, "from a column"),
  backs: t("backs", undefined, "from a column"),
  text: t("text", undefined, "from a column"),
  ids: t("ids", undefined, "from a column"),
  decks: t("decks", undefined, "from a column"),
};

/** So many names are shown without a press. */
const FEW = 3;

function countsOf({ counts }: Report): [number, string][] {
  return (Object.keys(nouns) as (keyof typeof nouns)[])
    .map((key): [number, string] => [counts[key] ?? 0, nouns[key](counts[key] ?? 0)])
    .filter(([count]) => count > 0);
}

function Note({ text, count, names }: NonNullable<Report["notes"]>[number]) {
  const line = count > 1 ? `${text} (${count})` : text;
  if (!names) return <>{line}</>;
  return (
    <details open={count <= FEW}>
      <summary>{line}</summary>
      {[...names, ...(count > names.length ? ["…"] : [])].map((name) => (
        <p key={name} class="hint">
          {name}
        </p>
      ))}
    </details>
  );
}

/** Asks for the Mods folder, supplies what a room lacks, and says how that went. */
export async function offerMissingArt(room: ArtRoom): Promise<void> {
  const report = await findMissingArt(room);
  if (report) showReport(report, [], t("Added"), room);
}

function Missing({ count, room }: { count: number; room?: ArtRoom }) {
  const find = (owned: ArtRoom) => {
    closeDialog();
    void offerMissingArt(owned);
  };
  return (
    <div class="import-missing row">
      <p>
        {t("{count|# file of art is|# files of art are} missing, so some pieces are stand-ins.", { count })}
        {!room && ` ${t("An owner can supply them.")}`}
      </p>
      {room && (
        <button type="button" class="button" onClick={() => find(room)}>
          {t("Find missing art…")}
        </button>
      )}
    </div>
  );
}

/**
 * Says what came in: in passing if all of it did, and else with what was changed or left out. An owner's
 * room lets them supply the art that is missing.
 */
export function showReport(report: Report, warnings: string[], title = t("Imported"), room?: ArtRoom): void {
  const counts = countsOf(report);
  const { missing = 0 } = report;
  const notes = report.notes?.filter(({ ofMissing }) => !ofMissing) ?? [];
  const columns = report.columns
    ?.map(({ gives, heading }) => t("{role} from “{heading}”", { role: gifts[gives] ?? gives, heading }))
    .join(", ");
  const read = columns && t("Read {columns}.", { columns }, "past tense");
  if (notes.length + warnings.length + missing === 0) {
    const what = counts.map((count) => count.join(" ")).join(", ") || t("an empty table");
    const done = t("{title} {what}.", { title, what }, "Imported, Added or Updated, then a list");
    toast({ text: read ? `${done} ${read}` : done });
    return;
  }
  openDialog(
    <Dialog title={title}>
      <ul class="import-counts">
        {counts.map(([count, noun]) => (
          <li key={noun}>
            <strong>{count}</strong> {noun}
          </li>
        ))}
      </ul>
      {read && <p class="hint">{read}</p>}
      {missing > 0 && <Missing count={missing} room={room} />}
      {notes.length + warnings.length > 0 && <h3>{t("Changed or left out")}</h3>}
      <ul class="import-notes stack tight">
        {notes.map((note) => (
          <li key={note.text}>
            <Note {...note} />
          </li>
        ))}
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
      <button type="button" class="button primary" onClick={closeDialog}>
        {t("To the table")}
      </button>
    </Dialog>,
  );
}

/** Says where the table that was there has gone, and how the new one differs from its file. */
export function showChange({ kept, warnings, report }: Changed, room?: ArtRoom): void {
  toast({ text: t("The last table is in the library, as “{name}”.", { name: kept }), outlastsTable: true });
  if (report) showReport(report, warnings, t("Imported"), room);
  else if (warnings.length > 0)
    openDialog(
      <Dialog title={t("The table is set")}>
        <ul class="import-notes stack tight">
          {warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      </Dialog>,
    );
}
