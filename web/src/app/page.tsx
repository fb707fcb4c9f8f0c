import { render, type VNode } from "preact";
import { t } from "../language";
import type { Language } from "../language/languages";
import { withSentences } from "../language/load";
import { currentRoute, sitePath } from "../site";
import { Dialogs } from "../widgets/dialog";
import { setPreference } from "../widgets/storage";
import { Toasts, toast } from "../widgets/toasts";
import { Notice } from "./notice";
import { roomIn } from "./room/link";
import { RoomPage } from "./room/room-page";

const unloaded = () => (
  <Notice title="Baize" text={t("This could not be loaded. Reload the page to try again.")} />
);

/** A guest goes straight to a room, so the other pages are fetched only for those who open them. */
async function page(): Promise<VNode> {
  const route = currentRoute();
  if (route === "/") return import("./start/start-page").then(({ StartPage }) => <StartPage />, unloaded);
  if (route === "/admin" || route === "/admin/")
    return withSentences(() => import("./admin/admin-page")).then(({ AdminPage }) => <AdminPage />, unloaded);
  const room = roomIn(route);
  if (room) return <RoomPage id={room} />;
  return <Notice title={t("There is nothing here")} text={t("Check that the whole link was copied.")} />;
}

/** `language` is English in place of the one `wanted` if that one's catalogue could not be fetched. */
export async function showPage(wanted: Language, language: Language): Promise<void> {
  render(
    <>
      {await page()}
      <Toasts />
      <Dialogs />
    </>,
    document.body.appendChild(document.createElement("div")),
  );
  if (language !== wanted) {
    const text = t("{language} could not be loaded, so the page is in English. Reload to try again.", {
      language: wanted.name,
    });
    toast({ text, tone: "warning" });
  }

  // A browser has no service workers over plain HTTP, and refuses one under a certificate that it does not trust.
  navigator.serviceWorker
    ?.register(sitePath("/waiting.js"), { scope: sitePath("/r/") })
    .catch(() => undefined);
  setPreference("waiting-language", wanted.code);
}
