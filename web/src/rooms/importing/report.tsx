import type { Report } from "../../net";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import { toast } from "../../widgets/toasts";
import type { Changed } from "../api";
import "./importing.css";

const nouns: Record<keyof Report["counts"], string> = {
  pieces: "piece",
  cards: "card",
  attached: "attached piece",
  joints: "joint",
  zones: "zone",
  images: "image",
  models: "model",
  pdfs: "PDF",
};

function countsOf({ counts }: Report): [number, string][] {
  return (Object.keys(nouns) as (keyof typeof nouns)[])
    .map((key): [number, string] => [counts[key] ?? 0, nouns[key] + (counts[key] === 1 ? "" : "s")])
    .filter(([count]) => count > 0);
}

function Note({ text, count, names }: NonNullable<Report["notes"]>[number]) {
  const line = count > 1 ? `${text} (${count})` : text;
  if (!names) return <>{line}</>;
  return (
    <details>
      <summary>{line}</summary>
      {[...names, ...(count > names.length ? ["…"] : [])].map((name) => (
        <p key={name} class="hint">
          {name}
        </p>
      ))}
    </details>
  );
}

/** Says what came in: in passing if all of it did, and else with what was changed or left out. */
export function showReport(report: Report, warnings: string[], verb = "Imported"): void {
  const counts = countsOf(report);
  const { notes = [] } = report;
  if (notes.length + warnings.length === 0) {
    toast({ text: `${verb} ${counts.map((count) => count.join(" ")).join(", ") || "an empty table"}.` });
    return;
  }
  openDialog(
    <Dialog title={verb}>
      <ul class="import-counts">
        {counts.map(([count, noun]) => (
          <li key={noun}>
            <strong>{count}</strong> {noun}
          </li>
        ))}
      </ul>
      <h3>Changed or left out</h3>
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
        To the table
      </button>
    </Dialog>,
  );
}

/** Says where the table that was there has gone, and how the new one differs from its file. */
export function showChange({ kept, warnings, report }: Changed): void {
  toast({ text: `The last table is in the library, as “${kept}”.` });
  if (report) showReport(report, warnings);
  else if (warnings.length > 0)
    openDialog(
      <Dialog title="The table is set">
        <ul class="import-notes stack tight">
          {warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      </Dialog>,
    );
}
