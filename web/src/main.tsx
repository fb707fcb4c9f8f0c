import "./ui/base.css";
import { render, type VNode } from "preact";
import { Dialogs } from "./ui/dialog";
import { Notice } from "./ui/notice";
import { RoomPage } from "./ui/room/room-page";
import { StartPage } from "./ui/start/start-page";
import { Toasts } from "./ui/toasts";

function page(): VNode {
  if (location.pathname === "/") return <StartPage />;
  const room = /^\/r\/([^/]+)\/?$/.exec(location.pathname)?.[1];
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
