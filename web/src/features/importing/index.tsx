import { signal } from "@preact/signals";
import { Ray } from "three";
import { t } from "../../language";
import type { Vec3 } from "../../net";
import { maySend } from "../../predict/permit";
import { importFiles, offerMissingArt, showReport } from "../../rooms/importing";
import { chooseFiles, type Picked, watchDrops } from "../../rooms/importing/files";
import { keepRoom, keptRoom, ownedRoom, tabIdentity } from "../../rooms/kept";
import { library } from "../../scene/art/library";
import { tablePoint } from "../../scene/pick";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import { toast } from "../../widgets/toasts";
import { isTyped } from "../../widgets/typing";
import { askDecklist, looksLikeList } from "./decklist";
import { FirstSteps } from "./first-steps";
import "../../rooms/importing/importing.css";

/** Takes files that are dropped on the table or chosen from its menus, and shows how much art is still to come. */
export function importing(table: Table): void {
  const mayAdd = () => maySend(table.sight, "spawn");
  const isOwner = () => table.me.peek().role === "owner";
  const asPlayer = () => ({ id: table.id, token: tabIdentity(table.id)?.token ?? "" });
  const bring = (files: Picked[] | Promise<Picked[]>, at: Vec3) => {
    table.leavePast?.();
    const onto = { room: table.id, token: asPlayer().token, at, isOwner: isOwner() };
    const room = ownedRoom(table.id);
    const instead = isOwner() && room.ownerToken ? room : undefined;
    if (mayAdd()) void importFiles(files, { onto, instead });
    else toast({ text: t("You cannot add pieces to this table just now."), tone: "warning" });
  };

  const over = signal(false);
  watchDrops(
    {
      hovering(now) {
        over.value = now;
      },
      dropped: (files, { clientX, clientY }) =>
        bring(files, tablePoint(table.stage.rayThrough(clientX, clientY, new Ray())).toArray()),
    },
    table.closed,
  );
  table.slots.add("overlay", () =>
    over.value ? (
      <div class="import-drop">
        <p class="panel row">
          <Icon shape="upload" /> {t("Drop a save, a spreadsheet, a decklist, images, models or a PDF")}
        </p>
      </div>
    ) : null,
  );
  const bare = table.watch(() =>
    [...table.replica.entities.values()].every(({ prefab }) => table.catalog.get(prefab)?.kind === "avatar"),
  );
  if (keptRoom(table.id)?.blank)
    table.slots.add("under", () =>
      bare.value && !table.settings.value.editMode ? (
        <FirstSteps bring={(files) => bring(files, [0, 0, 0])} />
      ) : null,
    );
  for (const [name, menu] of [
    [t("Import files…"), "room"],
    [t("Import files here…"), "table"],
  ] as const) {
    table.actions.add({
      name,
      menu,
      screenOnly: true,
      group: t("Room"),
      icon: "upload",
      order: 15,
      live: true,
      applies: mayAdd,
      run: ({ point }) => chooseFiles((files) => bring(files, point ?? table.camera.centre.toArray())),
    });
  }
  table.actions.add({
    name: t("Find missing art…"),
    menu: "room",
    screenOnly: true,
    group: t("Room"),
    icon: "upload",
    order: 16,
    live: true,
    applies: isOwner,
    run: () => offerMissingArt(asPlayer()),
  });

  const pasteList = async (at: Vec3, text?: string) => {
    const list = await askDecklist(t("{name}’s deck", { name: table.me.peek().name }), text);
    if (list) bring([list], at);
  };
  table.actions.add({
    name: t("Paste a decklist…"),
    menu: "table",
    screenOnly: true,
    group: t("Room"),
    icon: { outline: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1" },
    order: 16,
    live: true,
    applies: mayAdd,
    run: ({ point }) => pasteList(point ?? table.camera.centre.toArray()),
  });
  // On the document, a list is taken before the window pastes pieces that were copied.
  document.addEventListener(
    "paste",
    (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (isTyped(event) || !mayAdd() || !looksLikeList(text)) return;
      event.preventDefault();
      void pasteList((table.pointer.aim.peek()?.point ?? table.camera.centre).toArray(), text);
    },
    { signal: table.closed },
  );

  const art = signal(library.status());
  const stop = library.on("changed", () => {
    art.value = library.status();
  });
  table.closed.addEventListener("abort", stop);
  table.slots.add(
    "tools",
    () => {
      const { wanted, ready, missing } = art.value;
      return ready + missing < wanted ? (
        <p class="import-loading panel row hint">
          <span class="spinner" /> {t("Art {ready} of {wanted}", { ready, wanted })}
        </p>
      ) : null;
    },
    90,
  );

  const { report, ownerToken } = keptRoom(table.id) ?? {};
  if (!report) return;
  keepRoom(table.id, { report: undefined });
  if (table.replica.settings.replayed) return;
  void showReport(report, [], t("Imported"), ownerToken ? { id: table.id, token: ownerToken } : undefined);
}
