// The pages of the in-world menu.

import { Vector3 } from "three";
import { type Action, byOrder, type Subject } from "../../actions/actions";
import { t } from "../../language";
import { builtIn } from "../../language/host";
import type { Vec3 } from "../../net";
import { mayChange } from "../../predict/gate";
import { seatColor } from "../../scene/seats";
import { describe } from "../../table/describe";
import { seatTitle } from "../../table/seat-chip";
import type { Item, Page } from "../../table/side";
import { offersOf, spawn } from "../../table/spawn";
import type { Context } from "./context";
import type { Menu, PageSource } from "./menu";
import type { Travel } from "./travel";
import { TURN_STEP } from "./travel";

interface Parts extends Context {
  readonly menu: Menu;
  readonly travel: Travel;
}

export function tabsOf(headset: Parts): Record<string, PageSource> {
  return {
    [t("Piece")]: () => piecePage(headset),
    [t("Add", undefined, "a tab in VR")]: () => addPage(headset),
    [t("Seats")]: () => seatsPage(headset),
    [t("Read")]: () => readPage(headset),
    [t("View")]: () => viewPage(headset),
    [t("More")]: () => morePage(headset),
  };
}

/** The actions of some menus, less those that need a screen. `chosen` is told before one runs. */
function actionItems(
  { table }: Parts,
  menus: Action["menu"][],
  subject: Subject,
  chosen?: () => void,
): Item[] {
  return menus
    .flatMap((menu) => table.actions.inMenu(menu, subject))
    .filter(({ screenOnly }) => !screenOnly)
    .sort(byOrder)
    .map((action) => ({
      label: action.label?.(subject) ?? action.name,
      danger: action.danger,
      run: () => {
        chosen?.();
        action.run(subject);
      },
    }));
}

/** The place on the table in front of the player. */
function ahead({ rig }: Parts): Vec3 {
  const point = new Vector3(0, 0, -0.55).applyAxisAngle(rig.up, rig.headYaw).add(rig.head.position);
  return point.applyMatrix4(rig.matrix).setY(0).toArray();
}

/** The same actions as the piece's menu has on a screen. */
function piecePage(headset: Parts): Page {
  const { table, menu } = headset;
  const entity = table.replica.entities.get(menu.subject ?? "");
  if (!entity)
    return { title: t("No piece chosen"), text: [t("Tap a piece with the trigger, or with a quick pinch.")] };
  const items = actionItems(headset, [entity.hand ? "hand" : "piece"], { entity }, () => menu.close());
  const parent = table.replica.parentOf(entity);
  if (parent && !parent.scenery)
    items.unshift({
      label: t("Part of {name}", { name: table.nameOf(parent) }),
      run: () => menu.openFor(parent),
    });
  const title = [table.nameOf(entity), describe(entity, table.catalog), entity.locked && t("Locked")];
  return {
    title: title.filter(Boolean).join(" · "),
    items,
    text: items.length > 0 ? [] : [t("You can do nothing to it now.")],
  };
}

function addPage(headset: Parts): Page {
  const { table, menu } = headset;
  if (!mayChange(table.sight))
    return { title: t("Add pieces"), text: [t("Only players can add pieces, outside edit mode.")] };
  const offers = offersOf(table.catalog);
  const category = (title: string): Page => ({
    title,
    items: offers
      .filter(({ prefab }) => prefab.category === title)
      .map((offer) => ({ label: offer.label, run: () => spawn(table, offer, ahead(headset)) })),
  });
  const titles = [...new Set(offers.flatMap(({ prefab }) => prefab.category ?? []))];
  const own = (table.replica.settings.prefabs ?? []).map((prefab) => ({
    label: prefab,
    run: () => table.send({ type: "spawn", prefab, position: [0, 2, 0], land: true }),
  }));
  return {
    title: t("Add pieces"),
    items: [...titles.map((label) => ({ label, run: () => menu.show(() => category(label)) })), ...own],
  };
}

function seatsPage({ table }: Parts): Page {
  const { replica, client } = table;
  const items = replica.settings.seats.map(({ seat, label, player, reserved }): Item => {
    const who = replica.players.get(player ?? "")?.name ?? (reserved ? t("reserved") : t("free"));
    return {
      label: `${seatTitle({ seat, label })}: ${who}`,
      swatch: seatColor(seat),
      on: player === client.playerId,
      run: () => player === client.playerId || table.send({ type: "seat", seat }),
    };
  });
  const watch = {
    label: t("Watch"),
    on: !client.me?.seat,
    run: () => client.me?.seat && table.send({ type: "seat", seat: null }),
  };
  return { title: t("Seats"), items: [...items, watch] };
}

/** The tabs of the side panel. */
function readPage({ table, menu }: Parts): Page {
  const items = table.side.tabs.value.flatMap(({ name, inHeadset }) =>
    inHeadset ? [{ label: name, run: () => menu.show(inHeadset) }] : [],
  );
  return { title: t("What would you like to read?"), items };
}

function viewPage({ rig, travel, menu }: Parts): Page {
  const zoom = (factor: number) => () => {
    const below = rig.head.position.clone().setY(rig.height);
    rig.stretch({ factor, turn: 0 }, below, below);
  };
  const teleport = () => {
    menu.close();
    travel.wanted.value = true;
  };
  return {
    title: t("Table {height} cm high · {zoom}% of life size", {
      height: Math.round(rig.height * 100),
      zoom: Math.round(rig.zoom * 100),
    }),
    items: [
      { label: t("Lower the table"), run: () => rig.raise(-0.05) },
      { label: t("Raise the table"), run: () => rig.raise(0.05) },
      { label: t("Turn left"), run: () => rig.turn(TURN_STEP) },
      { label: t("Turn right"), run: () => rig.turn(-TURN_STEP) },
      { label: t("Smaller"), run: zoom(0.8) },
      { label: t("Larger"), run: zoom(1.25) },
      { label: t("Teleport…"), run: teleport },
      { label: t("Recentre"), run: () => travel.recentre() },
    ],
  };
}

export function helpPage({ menu }: Parts): Page {
  return {
    title: t("Playing in VR"),
    text: [
      t("Hold the trigger, or pinch, to take a piece that you touch or point at. Tap for its menu."),
      t("Stick left or right: turn. Forward: teleport."),
      t("Close both hands on thin air to scale the world."),
      t("B or Y opens this menu, as does the button by your cards."),
    ],
    items: [{ label: t("Start playing"), on: true, run: () => menu.close() }],
  };
}

/** What a screen offers in the menus of the bare table and of the room. */
function morePage(headset: Parts): Page {
  const { table, menu, session } = headset;
  const { avatar, solidHands = false } = table.client.me ?? {};
  const solid = {
    label: t("Solid hands"),
    on: solidHands,
    run: () => table.send({ type: "device", solidHands: !solidHands }),
  };
  return {
    title: builtIn(table.replica.settings.name) || t("Table"),
    items: [
      ...actionItems(headset, ["table", "room", "headset"], { point: ahead(headset) }),
      ...(avatar ? [solid] : []),
      { label: t("Controls"), run: () => menu.show(() => helpPage(headset)) },
      { label: t("Leave VR"), danger: true, run: () => session.end() },
    ],
  };
}
