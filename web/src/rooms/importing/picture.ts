import { t } from "../../language";
import { messageOf, toast } from "../../widgets/toasts";
import { roomRoute } from "../api";
import { tabIdentity } from "../kept";
import { chooseFiles } from "./files";
import { Cancelled, upload } from "./upload";

/** Asks an owner for an image, gives it to the room, and hands over its asset. */
export function choosePicture(room: string, chosen: (asset: string) => unknown): void {
  chooseFiles(async (files) => {
    try {
      const route = `${roomRoute(room)}/pictures`;
      chosen(
        (await upload<{ asset: string }>(route, t("the picture"), files, tabIdentity(room)?.token)).asset,
      );
    } catch (error) {
      if (!(error instanceof Cancelled)) toast({ text: messageOf(error), tone: "warning" });
    }
  }, "image/png,image/jpeg,image/webp,image/avif,image/svg+xml");
}
