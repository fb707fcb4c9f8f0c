import { t } from "../language";
import "../widgets/base.css";
import { render, type VNode } from "preact";
import { currentRoute, sitePath } from "../site";
import { Dialogs } from "../widgets/dialog";
import { Toasts } from "../widgets/toasts";
import { AdminPage } from "./admin/admin-page";
import { Notice } from "./notice";
import { roomIn } from "./room/link";
import { RoomPage } from "./room/room-page";
import { StartPage } from "./start/start-page";

function page(): VNode {
  const route = currentRoute();
  if (route === "/") return <StartPage />;
  if (route === "/admin" || route === "/admin/") return <AdminPage />;
  const room = roomIn(route);
  if (room) return <RoomPage id={room} />;
  return <Notice title={t("There is nothing here")} text={t("Check that the whole link was copied.")} />;
}

render(
  <>
    {page()}
    <Toasts />
    <Dialogs />
  </>,
  document.body.appendChild(document.createElement("div")),
);

// A browser has no service workers over plain HTTP, and refuses one under a certificate that it does not trust.
navigator.serviceWorker?.register(sitePath("/waiting.js"), { scope: sitePath("/r/") }).catch(() => undefined);
