import { Box3, Quaternion, Vector3 } from "three";
import { t } from "../../language";
import { keepRoom, keptRoom } from "../../rooms/kept";
import { tableSize } from "../../scene/furniture";
import { railWidth } from "../../table/space";
import type { Table } from "../../table/table";
import { savedViews } from "./saving";

/** How much of the window's height is left for the hand, in a game with cards. */
const handShare = 0.1;
/** CSS pixels that the tools take at the bottom, beyond a margin. */
const bottomBar = 24;

/** The part of the table that the game takes up, or all of it if there is next to nothing on it. */
function gameBounds({ pieces, replica }: Table): Box3 {
  const [width, depth] = tableSize(replica.settings);
  const top = new Box3(
    new Vector3(-width / 2 - 0.6, 0, -depth / 2 - 0.6),
    new Vector3(width / 2 + 0.6, 1, depth / 2 + 0.6),
  );
  const game = new Box3();
  for (const { matrix, entity } of pieces.all.values()) {
    if (!entity.hand)
      game.union(new Box3(new Vector3(-0.5, -0.5, -0.5), new Vector3(0.5, 0.5, 0.5)).applyMatrix4(matrix));
  }
  const size = game.intersect(top).getSize(new Vector3());
  return size.x * size.z < 0.3 * width * depth ? top : game.expandByVector(size.set(0.4, 0, 0.4));
}

/** Frames the game from the player's seat, or from straight above: at the start, on a change of seat, and on Space. */
export function homeView(table: Table): void {
  const { camera, replica, stage } = table;
  let topDown = keptRoom(table.id)?.topDown === true;
  const remember = (down: boolean) => {
    if (down !== topDown) keepRoom(table.id, { topDown: down });
    topDown = down;
  };
  const home = (atOnce: boolean, down = topDown) => {
    remember(down);
    const seat = replica.settings.seats.find(({ seat }) => seat === table.client.me?.seat);
    const back = new Vector3(0, 0, 1).applyQuaternion(
      new Quaternion().fromArray(seat?.rotation ?? [0, 0, 0, 1]),
    );
    const [width, depth] = tableSize(replica.settings);
    camera.range.set(width / 2 + 2, depth / 2 + 2);
    const cards = [...replica.entities.values()].some(
      ({ prefab, hand, metadata }) =>
        ["deck", "card"].includes(table.catalog.get(prefab)?.kind ?? "") || hand || metadata?.deals,
    );
    const beside = railWidth();
    const hand = cards && seat ? handShare * stage.size.y : 0;
    // Between rails, no bar lies below the game.
    const below = beside ? hand - bottomBar : hand;
    camera.frame(gameBounds(table), Math.atan2(back.x, back.z), atOnce, { beside, below, topDown });
  };
  stage.on("resized", () => camera.steered || home(true));
  camera.on("moved", () => camera.steered && remember(camera.looksDown));
  replica.on("playerChanged", (player, before) => {
    if (player.id === table.client.playerId && player.seat !== before.seat) home(false);
  });
  replica.on("log", ({ key }) => key === "changed-table" && home(false));
  table.actions.add({
    name: t("Reset the view"),
    group: t("View"),
    icon: "frame",
    keys: ["Space"],
    menu: "table",
    screenOnly: true,
    order: 70,
    run: () => home(false, false),
  });
  table.actions.add({
    name: t("Look from above, or from your seat"),
    label: () => (camera.looksDown ? t("Look from your seat") : t("Look from above")),
    group: t("View"),
    icon: { outline: "M4 4h16v16H4zM4 12h16M12 4v16" },
    keys: ["O"],
    menu: "table",
    screenOnly: true,
    order: 71,
    run: () => home(false, !camera.looksDown),
  });
  savedViews(table);
}
