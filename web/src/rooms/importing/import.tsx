import { t } from "../../language";
import type { Report, SheetChoice, Vec3 } from "../../net";
import { ask, type Choice, Dialog, openDialog } from "../../widgets/dialog";
import { messageOf, toast } from "../../widgets/toasts";
import { type Changed, type Created, type OwnedRoom, roomRoute } from "../api";
import { createRoomBy } from "../create-room";
import { askChoices, type Choices } from "./choices";
import { classify, type Kind, type Picked } from "./files";
import { showChange, showReport } from "./report";
import { reviewSheets } from "./sheets";
import { gather, type Shipment, supply } from "./supply";
import { askUpdates, NEW_DECK } from "./updates";
import { Cancelled, type Designs, upload } from "./upload";

/** A place on a live table, and the token of the player who adds to it. */
export interface Destination {
  room: string;
  token: string;
  at: Vec3;
  /** Only an owner can send art once the pieces are there. */
  isOwner: boolean;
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

function askWhere(name: string, replacing: boolean, isMap: boolean): Promise<Where | undefined> {
  const choices: Choice<Where>[] = [
    { label: t("Add to this table"), value: "here" },
    { label: t("Open as a new room"), value: "new", tone: replacing ? undefined : "primary" },
  ];
  if (replacing) choices.push({ label: t("Play it here instead"), value: "instead", tone: "primary" });
  const whole = replacing
    ? t(
        "Played here instead, or in a new room, it brings its own table, hands and hidden zones. The present game is kept as a save.",
      )
    : t("A new room also gets the file's own table, hands and hidden zones.");
  return ask(
    t("Where should {name} go?", { name }),
    isMap
      ? t("It comes with its walls and doors, and under fog, so that no player sees it yet.")
      : `${whole} ${t("Added to this table, what those hide is packed away.")}`,
    choices,
  );
}

async function whereTo(kind: Kind, name: string, { onto, instead }: Ways): Promise<Where | undefined> {
  if (!onto) return instead ? "instead" : "new";
  return kind === "table" || kind === "archive"
    ? askWhere(name, instead !== undefined, /vtt”$/i.test(name))
    : "here";
}

async function replaceWith(
  { id, ownerToken }: OwnedRoom,
  name: string,
  shipment: Shipment,
  choices: Choices,
) {
  const sheets = await reviewSheets(name, shipment.first, {
    route: `${roomRoute(id)}/table/previews`,
    token: ownerToken,
  });
  const route = `${roomRoute(id)}/table?${new URLSearchParams(choices)}`;
  const changed = await upload<Changed>(route, name, shipment.first, ownerToken, {
    method: "PUT",
    sheets,
    share: shipment.share,
  });
  const owned = { id, token: ownerToken };
  showChange(
    { ...changed, report: changed.report && (await supply(owned, shipment, changed.report)) },
    owned,
  );
}

async function addTo(
  destination: Destination,
  name: string,
  shipment: Shipment,
  choices: Choices,
  earlier?: Designs,
): Promise<void> {
  const { room, token, at, isOwner } = destination;
  const files = shipment.first;
  const sheets = await reviewSheets(name, files, { route: `${roomRoute(room)}/previews`, token }, earlier);
  const query = new URLSearchParams({ ...choices, x: at[0].toFixed(2), z: at[2].toFixed(2) });
  const route = `/rooms/${encodeURIComponent(room)}/imports`;
  const answer = await upload<Added | { choices: SheetChoice[] }>(
    `${route}?${query}&ask`,
    name,
    files,
    token,
    { share: shipment.share, sheets },
  );
  if (!("choices" in answer)) {
    const owned = { id: room, token };
    const report = await supply(owned, shipment, answer.report);
    return showReport(report, answer.warnings, t("Imported"), isOwner ? owned : undefined);
  }

  const updates = await askUpdates(name, answer.choices);
  if (!updates) return;
  if (updates === "columns") return addTo(destination, name, shipment, choices, sheets);
  for (const id of updates) query.append("update", id);
  const { ids, report, warnings } = await upload<Added>(`${route}?${query}`, name, files, token, { sheets });
  const verb = updates.every((id) => id === NEW_DECK) ? t("Imported") : t("Updated");
  showReport({ ...report, counts: { ...report.counts, pieces: ids.length } }, warnings, verb);
}

async function create(name: string, shipment: Shipment, choices: Choices, key: string): Promise<Created> {
  const sheets = await reviewSheets(name, shipment.first, { route: "/previews", token: key });
  const route = `/imports?${new URLSearchParams(choices)}`;
  const created = await upload<Created & { report: Report }>(route, name, shipment.first, key, {
    sheets,
    share: shipment.share,
  });
  return {
    ...created,
    report: await supply({ id: created.id, token: created.ownerToken }, shipment, created.report),
  };
}

let underWay = false;

/** Asks what is left open, imports files on to a table, in its place or as a new room, and shows how that went. */
export async function importFiles(picking: Picked[] | Promise<Picked[]>, ways: Ways = {}): Promise<void> {
  if (underWay)
    return toast({ text: t("One import at a time: finish or close the other first."), tone: "warning" });
  underWay = true;
  let name = t("The files");
  try {
    const files = await picking;
    const { kind, main } = classify(files);
    if (files.length === 0) return;
    name = main.length === 1 ? `“${main[0].file.name}”` : t("{count} files", { count: main.length });
    const choices =
      kind === "images" || kind === "models" ? await askChoices({ kind, name, files: main }) : {};
    if (!choices) return;
    const where = await whereTo(kind, name, ways);
    if (!where) return;
    const shipment = await gather(files, where === "here" && !ways.onto?.isOwner);
    if (!shipment) return;
    if (ways.onto && where === "here") await addTo(ways.onto, name, shipment, choices);
    else if (ways.instead && where === "instead") await replaceWith(ways.instead, name, shipment, choices);
    else await createRoomBy((key) => create(name, shipment, choices, key));
  } catch (error) {
    if (error instanceof Cancelled) return;
    openDialog(
      <Dialog title={t("{name} could not be opened", { name })}>
        <p class="problem">{messageOf(error)}</p>
      </Dialog>,
    );
  } finally {
    underWay = false;
  }
}
