import type { Report, SheetChoice, Vec3 } from "../../net";
import { ask, Dialog, openDialog } from "../../widgets/dialog";
import { messageOf, toast } from "../../widgets/toasts";
import type { Created } from "../api";
import { createRoomBy } from "../create-room";
import { askChoices, type Choices } from "./choices";
import { classify, type Picked } from "./files";
import { showReport } from "./report";
import { askUpdates, NEW_DECK } from "./updates";
import { Cancelled, upload } from "./upload";

/** A place on a live table, and the token of the player who adds to it. */
export interface Destination {
  room: string;
  token: string;
  at: Vec3;
}

interface Added {
  ids: string[];
  report: Report;
  warnings: string[];
}

function askWhere(name: string): Promise<"here" | "new" | undefined> {
  return ask(
    `Where should ${name} go?`,
    "A new room also gets the file's own table, hands and hidden zones. On this table, what those hide is packed away.",
    [
      { label: "Add to this table", value: "here" },
      { label: "Open as a new room", value: "new", tone: "primary" },
    ],
  );
}

async function addTo({ room, token, at }: Destination, name: string, files: Picked[], choices: Choices) {
  const query = new URLSearchParams({ ...choices, x: at[0].toFixed(2), z: at[2].toFixed(2) });
  const route = `/rooms/${encodeURIComponent(room)}/imports`;
  const answer = await upload<Added | { choices: SheetChoice[] }>(
    `${route}?${query}&ask`,
    name,
    files,
    token,
  );
  if (!("choices" in answer)) return showReport(answer.report, answer.warnings);

  const updates = await askUpdates(name, answer.choices);
  if (!updates) return;
  for (const id of updates) query.append("update", id);
  const { ids, report, warnings } = await upload<Added>(`${route}?${query}`, name, files, token);
  const verb = updates.every((id) => id === NEW_DECK) ? "Imported" : "Updated";
  showReport({ ...report, counts: { ...report.counts, pieces: ids.length } }, warnings, verb);
}

let underWay = false;

/** Asks what is left open, imports files on to a table or else as a new room, and shows how that went. */
export async function importFiles(picking: Picked[] | Promise<Picked[]>, table?: Destination): Promise<void> {
  if (underWay)
    return toast({ text: "One import at a time: finish or close the other first.", tone: "warning" });
  underWay = true;
  let name = "The files";
  try {
    const files = await picking;
    const { kind, main } = classify(files);
    if (files.length === 0) return;
    name = main.length === 1 ? `“${main[0].file.name}”` : `${main.length} files`;
    const choices =
      kind === "images" || kind === "models" ? await askChoices({ kind, name, files: main }) : {};
    if (!choices) return;
    const where = table && (kind === "table" || kind === "archive") ? await askWhere(name) : "here";
    if (!where) return;
    if (table && where === "here") await addTo(table, name, files, choices);
    else
      await createRoomBy((key) =>
        upload<Created>(`/imports?${new URLSearchParams(choices)}`, name, files, key),
      );
  } catch (error) {
    if (error instanceof Cancelled) return;
    openDialog(
      <Dialog title={`${name} could not be opened`}>
        <p class="problem">{messageOf(error)}</p>
      </Dialog>,
    );
  } finally {
    underWay = false;
  }
}
