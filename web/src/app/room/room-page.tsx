import { useMemo } from "preact/hooks";
import { t } from "../../language";
import type { ByeReason } from "../../net";
import { forgetRoom, keptRoom } from "../../rooms/kept";
import { sitePath } from "../../site";
import { Notice, Sheet, Waiting } from "../notice";
import { Hud } from "./hud";
import { JoinForm } from "./join";
import { type Phase, Visit } from "./visit";

interface Ending {
  title: string;
  /** In place of the host's message. */
  text?: string;
  /** The words on the button that goes back in. */
  again?: string;
  reloads?: boolean;
}

const endings: Record<ByeReason, Ending> = {
  left: {
    title: t("You have left the table"),
    text: t("The table stays as it is. Any cards in your hand are kept for you."),
    again: t("Join again"),
  },
  version: { title: t("This page is out of date"), again: t("Reload"), reloads: true },
  malformed: { title: t("The server could not understand this page"), again: t("Reload"), reloads: true },
  "not-found": {
    title: t("This room does not exist"),
    text: t("It may have been deleted, or the link may be cut short. Ask whoever sent it for a new one."),
  },
  forbidden: { title: t("You cannot join this room"), again: t("Try again") },
  knocking: { title: t("Nobody has answered"), again: t("Try again") },
  seat: { title: t("That seat cannot be taken"), again: t("Choose another") },
  expired: { title: t("You were away too long"), again: t("Join again") },
  limit: { title: t("There is no room just now"), again: t("Try again") },
  kicked: { title: t("You were removed from the room"), again: t("Ask to come back") },
  replaced: {
    title: t("You are playing somewhere else"),
    text: t("Your seat has moved to another tab or device."),
    again: t("Play here"),
  },
  slow: { title: t("The connection fell behind"), again: t("Reconnect") },
  unavailable: { title: t("The room is not available just now"), again: t("Try again") },
  unreachable: { title: t("The room cannot be reached"), again: t("Try again") },
};

const gone: Ending = {
  title: t("This room has been deleted"),
  text: t("An owner or the admin deleted it, or it went unused for longer than this server keeps rooms."),
};

function Ended({ id, visit, phase }: { id: string; visit: Visit; phase: Phase & { name: "ended" } }) {
  const { reason, message } = phase.cause;
  // A link that has worked in this browser is not cut short.
  const deleted = reason === "not-found" && keptRoom(id)?.name;
  const { title, text = message, again, reloads } = deleted ? gone : (endings[reason] ?? endings.unreachable);
  const ways: [string, () => unknown][] = [];
  if (reason === "replaced") ways.push([t("Join as someone else"), () => visit.startAsAnother()]);
  if (again) ways.push([again, () => (reloads ? location.reload() : visit.start())]);
  if (reason === "not-found" && keptRoom(id)) {
    ways.push([
      t("Remove from my rooms"),
      () => {
        forgetRoom(id);
        location.assign(sitePath("/"));
      },
    ]);
  }
  const buttons = ways.map(([label, run], n) => (
    <button
      key={label}
      type="button"
      class={n === ways.length - 1 ? "button primary" : "button"}
      onClick={run}
    >
      {label}
    </button>
  ));
  return (
    <Notice title={title} text={text}>
      {buttons.length > 0 && buttons}
    </Notice>
  );
}

export function RoomPage({ id }: { id: string }) {
  const visit = useMemo(() => new Visit(id), [id]);
  const phase = visit.phase.value;
  switch (phase.name) {
    case "loading":
      return <Waiting text={t("Finding the room…")} />;
    case "connecting":
      return <Waiting text={t("Taking your seat…")} />;
    case "waiting":
      return (
        <Sheet>
          <h1>{t("Waiting for the server")}</h1>
          <p class="row hint" role="status">
            <span class="spinner" />
            {phase.problem ?? t("It does not answer just now.")} {t("This page keeps trying.")}
          </p>
        </Sheet>
      );
    case "wrong-link":
      return (
        <Notice
          title={t("This owner link does not work")}
          text={t("It may be cut short, or an owner has replaced it.")}
        >
          <button type="button" class="button primary" onClick={() => visit.startAsGuest()}>
            {t("Join as a guest")}
          </button>
        </Notice>
      );
    case "incomplete":
      return (
        <Notice
          title={t("The table could not be loaded")}
          text={t("Check your connection, and reload the page.")}
        >
          <button type="button" class="button primary" onClick={() => location.reload()}>
            {t("Reload")}
          </button>
        </Notice>
      );
    case "undrawable":
      return (
        <Notice
          title={t("This browser cannot draw the table")}
          text={
            phase.problem ??
            t(
              "Baize needs WebGL 2. Turn on hardware acceleration in the browser's settings, or open this link in a recent Chrome, Firefox or Safari.",
            )
          }
        />
      );
    case "join":
      return (
        <JoinForm
          {...phase}
          lookUp={() => visit.credentials.lookUp()}
          join={(entrance, room) => visit.submit(entrance, room)}
        />
      );
    case "knocking":
      return (
        <Notice
          title={t("You have knocked")}
          text={t("You take a seat as soon as an owner lets you in. Keep this page open.")}
        >
          <button type="button" class="button" onClick={phase.giveUp}>
            {t("Stop knocking")}
          </button>
        </Notice>
      );
    case "playing":
      return <Hud table={phase.table} />;
    case "ended":
      return <Ended id={id} visit={visit} phase={phase} />;
  }
}
