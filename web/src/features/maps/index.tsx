import { signal } from "@preact/signals";
import { t } from "../../language";
import { withSentences } from "../../language/load";
import type { Entity } from "../../net";
import { fogZones, seesThrough } from "../../predict/fog";
import { isMaster, maySend } from "../../predict/permit";
import { whenNeeded } from "../../table/on-demand";
import type { Page } from "../../table/side";
import type { Table } from "../../table/table";
import { useLoaded } from "../../widgets/use-loaded";
import { blindfolds } from "./blindfolds";

const TAB = t("Game master");
const icon = { outline: "M3 6.5L9 4l6 2.5L21 4v13.5L15 20l-6-2.5L3 20zM9 4v13.5M15 6.5V20" };
const figures = ["base", "fighter", "wizard", "archer", "orc", "figure", "standee", "model", "cutout"];

const isDoor = ({ prefab }: Entity) => prefab === "door" || prefab === "doorway";

function doors(table: Table): void {
  const swing = ({ id, prefab }: Entity) => table.send({ type: "door", id, open: prefab === "door" });
  const swings = (entity: Entity) => isDoor(entity) && maySend(table.sight, "door");
  table.actions.addForPiece({
    name: t("Open or close a door"),
    label: ({ prefab }) => (prefab === "door" ? t("Open", undefined, "verb") : t("Close")),
    keysAs: [t("Click it")],
    order: 0,
    applies: swings,
    run: swing,
  });
  // A locked piece would otherwise answer the press with a refusal to move.
  table.pointer.onPress(({ hit }) => {
    const door = hit?.piece.entity;
    if (!door?.locked || !swings(door) || table.settings.peek().editMode) return undefined;
    return { end: (aim) => aim.hit?.piece.entity.id === door.id && swing(door) };
  });
}

function figureActions(table: Table): void {
  const open = (dialog: "editFigure" | "editNotes") => (entity: Entity) =>
    table.load(
      t("The figure's sheet"),
      () => import("./figure-sheet"),
      (module) => module[dialog](table, entity),
    );
  table.actions.addForPiece(
    ...[-1, 1].map((by) => ({
      name: by < 0 ? t("Wound by 1") : t("Heal by 1"),
      order: 5,
      keepsOpen: true,
      applies: ({ health }: Entity) => health !== undefined && maySend(table.sight, "vitals"),
      run: ({ id }: Entity) => table.send({ type: "vitals", id, by }),
    })),
    {
      name: t("Health, marks and initiative…"),
      order: 6,
      applies: ({ prefab, health, marks, sight }) =>
        (figures.includes(prefab) ||
          Boolean(health ?? marks ?? sight) ||
          (prefab === "token" && inUse(table))) &&
        maySend(table.sight, "vitals"),
      run: open("editFigure"),
    },
    {
      name: t("Game master's notes…"),
      order: 7,
      screenOnly: true,
      applies: () => maySend(table.sight, "annotate"),
      run: open("editNotes"),
    },
  );
}

/** Whether the room has fog or a game master. Other games' menus are spared what goes with those. */
function inUse({ replica }: Table): boolean {
  return fogZones(replica).length > 0 || replica.settings.seats.some(({ seat }) => seat === "black");
}

function masterTab(table: Table): void {
  const { replica, side, me } = table;
  const asked = signal(false);
  const offered = table.watch(
    () =>
      fogZones(replica).some((zone) => seesThrough(zone, me.value.seat)) ||
      (isMaster(me.value) && (asked.value || inUse(table))),
  );
  function View() {
    const { value, error } = useLoaded(() => withSentences(() => import("./master-tab")));
    if (error) return <p class="problem">{t("This could not be loaded. Reload the page to try again.")}</p>;
    return value ? <value.MasterTab table={table} /> : null;
  }
  const page = signal<(() => Page) | undefined>(undefined);
  const inHeadset = () => {
    if (!page.peek())
      void table.load(
        t("The game master's tools"),
        () => import("./headset-page"),
        ({ masterPage }) => {
          page.value = () => masterPage(table);
        },
      );
    return page.value?.() ?? { title: TAB };
  };
  side.add({ name: TAB, icon, order: 15, View, offered, inHeadset });
  table.actions.add({
    name: t("Game master's tools"),
    group: t("Room"),
    icon,
    menu: "room",
    screenOnly: true,
    order: 6,
    applies: () => isMaster(me.peek()) || offered.peek(),
    run() {
      asked.value = true;
      side.open(TAB);
    },
  });
}

/** Fog, doors, figures' health, blindfolds and the game master's tools. Most of it is fetched when a room first has any. */
export function maps(table: Table): void {
  const { replica } = table;
  whenNeeded(
    table,
    () => fogZones(replica).length > 0,
    () =>
      table.load(
        t("The fog"),
        () => import("./fog"),
        ({ showFog }) => showFog(table),
      ),
  );
  let marked = false;
  const notice = ({ health, marks }: Entity) => {
    marked ||= Boolean(health ?? marks);
  };
  for (const entity of replica.entities.values()) notice(entity);
  replica.on("entityCreated", notice);
  replica.on("entityChanged", notice);
  whenNeeded(
    table,
    () => marked,
    () =>
      table.load(
        t("The health bars"),
        () => import("./bars"),
        ({ showBars }) => showBars(table),
      ),
  );
  doors(table);
  figureActions(table);
  blindfolds(table);
  masterTab(table);
}
