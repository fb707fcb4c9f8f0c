import "../widgets/base.css";
import { render, type VNode } from "preact";
import { Dialogs } from "../widgets/dialog";
import { Toasts } from "../widgets/toasts";
import { Notice } from "./notice";
import { roomIn } from "./room/link";
import { RoomPage } from "./room/room-page";
import { StartPage } from "./start/start-page";

function page(): VNode {
  if (location.pathname === "/") return <StartPage />;
  const room = roomIn(location.pathname);
  if (room) return <RoomPage id={room} />;
  return <Notice title="There is nothing here" text="Check that the whole link was copied." />;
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
navigator.serviceWorker?.register("/waiting.js", { scope: "/r/" }).catch(() => undefined);
