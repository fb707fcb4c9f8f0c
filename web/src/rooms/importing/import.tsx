import type { Report, SheetChoice, Vec3 } from "../../net";
import { ask, type Choice, Dialog, openDialog } from "../../widgets/dialog";
import { messageOf, toast } from "../../widgets/toasts";
import { type Changed, type Created, type OwnedRoom, roomRoute } from "../api";
import { createRoomBy } from "../create-room";
import { askChoices, type Choices } from "./choices";
import { classify, type Kind, type Picked } from "./files";
import { showChange, showReport } from "./report";
import { askUpdates, NEW_DECK } from "./updates";
import { Cancelled, upload } from "./upload";

/** A place on a live table, and the token of the player who adds to it. */
export interface Destination {
  room: string;
  token: string;
  at: Vec3;
}

/** What files may do to a live table: be added to it, or for its owner take its place. With neither they make a room. */
export interface Ways {
  onto?: Destination;
  instead?: OwnedRoom;
}

interface Added {
  ids: string[];
  report: Report;
  warnings: string[];
}

type Where = "here" | "instead" | "new";

function askWhere(name: string, replacing: boolean): Promise<Where | undefined> {
  const choices: Choice<Where>[] = [
    { label: "Add to this table", value: "here" },
    { label: "Open as a new room", value: "new", tone: replacing ? undefined : "primary" },
  ];
  if (replacing) choices.push({ label: "Play it here instead", value: "instead", tone: "primary" });
  const whole = replacing
    ? "Played here instead, or in a new room, it brings its own table, hands and hidden zones. The present game is kept as a save."
    : "A new room also gets the file's own table, hands and hidden zones.";
  return ask(
    `Where should ${name} go?`,
    `${whole} Added to this table, what those hide is packed away.`,
    choices,
  );
}

async function whereTo(kind: Kind, name: string, { onto, instead }: Ways): Promise<Where | undefined> {
  if (!onto) return instead ? "instead" : "new";
  return kind === "table" || kind === "archive" ? askWhere(name, instead !== undefined) : "here";
}

async function replaceWith(room: OwnedRoom, name: string, files: Picked[], choices: Choices) {
  const route = `${roomRoute(room.id)}/table?${new URLSearchParams(choices)}`;
  showChange(await upload<Changed>(route, name, files, room.ownerToken, "PUT"));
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

/** Asks what is left open, imports files on to a table, in its place or as a new room, and shows how that went. */
export async function importFiles(picking: Picked[] | Promise<Picked[]>, ways: Ways = {}): Promise<void> {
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
    const where = await whereTo(kind, name, ways);
    if (!where) return;
    if (ways.onto && where === "here") await addTo(ways.onto, name, files, choices);
    else if (ways.instead && where === "instead") await replaceWith(ways.instead, name, files, choices);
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
