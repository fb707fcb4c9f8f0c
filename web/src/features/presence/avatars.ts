import { MeshStandardMaterial, Vector3 } from "three";
import { isAvatar } from "../../predict/gate";
import { tableSize } from "../../scene/furniture";
import { Gloves } from "../../scene/gloves";
import type { Table } from "../../table/table";
import { Figure } from "./figure";

/** Radii of the balls that a head and a hand are judged by. */
const head = { radius: 1.5 };
const hand = { radius: 1.3 };
const sight = new Vector3();

/** Tells what is in the way of someone at a screen, whose camera hangs behind the players. */
export class Onlooker {
  readonly eye = new Vector3();
  /** The table's, along X and Z. */
  edges = [0, 0];

  judge(centre: Vector3, { radius }: { radius: number }): "too near" | "over the table" | "clear" {
    const { eye, edges } = this;
    const { x, y, z } = sight.subVectors(centre, eye);
    if (x * x + y * y + z * z < 25 * radius * radius) return "too near";
    if (y >= 0) return "clear";
    const scale = Math.max(1, eye.y / -y);
    const over =
      Math.abs(eye.x + x * scale) < edges[0] / 2 + radius * scale &&
      Math.abs(eye.z + z * scale) < edges[1] / 2 + radius * scale;
    return over ? "over the table" : "clear";
  }
}

/** Keeps one figure for each other player who is here and has an avatar. */
function follow({ stage, replica, motion, client, catalog }: Table, before: Figure[]): Figure[] {
  const figures: Figure[] = [];
  const prefab = catalog.get("avatar");
  const markers = [...replica.markers.values()];
  for (const player of replica.players.values()) {
    const { id, name, avatar = "" } = player;
    const world = motion.world(avatar);
    if (!world || !prefab || !player.connected || id === client.playerId) continue;
    const figure =
      before.find((old) => old.world === world && old.player.name === name) ??
      new Figure(player, world, prefab);
    const marked = (kind: string) =>
      motion.markerWorld(markers.find((marker) => marker.player === id && marker.kind === kind)?.id ?? "");
    figure.player = player;
    figure.pointer = marked("pointer");
    for (const each of figure.hands) each.tracked = marked(each.side);
    figure.riding = replica.entities.get(avatar)?.parent !== undefined;
    figure.animate(replica.entities.get(avatar)?.animation);
    figures.push(figure);
    if (!figure.parent) stage.scene.add(figure);
  }
  for (const old of before) if (!figures.includes(old)) old.free();
  return figures;
}

/**
 * Draws the other players. On a screen nothing of them hides the table: what their player moves
 * there is faint, and the rest is left out.
 */
export function avatars(table: Table): void {
  const { stage, replica, pieces } = table;
  const solid = new Gloves(stage.scene, [new MeshStandardMaterial({ roughness: 0.7 })]);
  // The first pass draws depth alone, so that only a hand's outside is seen, and not its parts through each other.
  const passes = [false, true].map(
    (colorWrite) => new MeshStandardMaterial({ transparent: true, opacity: 0.5, colorWrite }),
  );
  const faint = new Gloves(stage.scene, passes, 8);
  const onlooker = new Onlooker();
  const time = { now: 0.5, ease: 0.5 };
  let figures: Figure[] = [];
  let cast = "";

  pieces.exclude(isAvatar);
  const update = () => {
    figures = follow(table, figures);
    onlooker.edges = tableSize(replica.settings);
    const now = figures.map(({ id, hands }) => [id, ...hands.map(({ tracked }) => !tracked)]).join();
    if (now !== cast) stage.invalidate();
    else if (figures.length > 0) stage.wake();
    cast = now;
  };
  replica.on("updated", update);
  replica.on("entityChanged", ({ heldBy }, before) => {
    for (const figure of figures)
      if (figure.player.id === (heldBy ?? before.heldBy)) figure.holding = heldBy !== undefined;
  });
  replica.on("roomEvent", ({ name, entity, data }) => {
    const figure = name === "trigger" ? figures.find(({ player }) => player.avatar === entity) : undefined;
    figure?.perform((data as { name: string }).name);
  });
  update();
  table.speaking.subscribe(() => {
    if (figures.some(({ player, speaking }) => speaking !== table.speaking.peek().has(player.id)))
      stage.invalidate();
  });

  stage.onFrame("follow", (now, { seconds }) => {
    const inside = stage.renderer.xr.isPresenting;
    let moving = false;
    time.now = now;
    time.ease = 1 - Math.exp(-seconds / 0.05);
    onlooker.eye.setFromMatrixPosition(stage.camera.matrixWorld);
    solid.clear();
    faint.clear();
    for (let i = 0; i < figures.length; i++) {
      const figure = figures[i];
      figure.speak(table.speaking.peek().has(figure.player.id));
      const moved = figure.pose(time, inside);
      if (moved) moving = true;
      const view = onlooker.judge(figure.head.position, head);
      const blocks = !inside && view === "over the table";
      const present = figure.player.device === "vr" || figure.gesture !== undefined || figure.riding;
      figure.visible = inside
        ? onlooker.eye.distanceTo(figure.head.position) > 0.8 * figure.head.scale.y
        : view === "clear" || (blocks && present);
      figure.fade(blocks);
      figure.tag.fit(stage);
      for (let n = 0; n < 2; n++) {
        const each = figure.hands[n];
        const way = inside ? "clear" : onlooker.judge(each.position, hand);
        const moved = each.tracked !== undefined || (n === 1 && figure.gesture !== undefined);
        each.shown = moved ? way !== "too near" : way === "clear" && figure.visible && !figure.riding;
        const gloves = way === "clear" ? solid : faint;
        gloves.color.copy(figure.color);
        if (each.shown) gloves.add(each.skeleton);
      }
    }
    return moving;
  });
}
