import { effect, untracked } from "@preact/signals";
import { Box3, Vector3 } from "three";
import type { Entity, Zone } from "../../net";
import { fogZones, seesThrough } from "../../predict/fog";
import { screensAt } from "../../predict/screens";
import { isFlat } from "../../table/ground";
import { previewing } from "../../table/preview";
import type { Table } from "../../table/table";
import { showTiles } from "./tiles";
import { Veil } from "./veil";

/** Units from the table within which a flat piece is ground that fog lies on. */
const HIGHEST_GROUND = 1.2;

/** Leaves out, during a preview, the pieces that the players are not sent. */
function hideSecrets({ replica, pieces, closed }: Table): void {
  const isSecret = (entity: Entity | undefined): boolean => {
    if (!entity || entity.hand || entity.prefab === "avatar") return false;
    const position = replica.world(entity.id)?.position ?? [0, 0, 0];
    return entity.inFog || screensAt(replica, position).length > 0 || isSecret(replica.parentOf(entity));
  };
  pieces.exclude((entity) => previewing.peek() && isSecret(entity));
  const stop = previewing.subscribe(() => untracked(() => pieces.refresh()));
  closed.addEventListener("abort", () => {
    stop();
    previewing.value = false;
  });
}

/** Draws each fog zone on the maps under it: thick for the players, and as a tint for those who see through it. */
export function showFog(table: Table): void {
  const { replica, stage, pieces } = table;
  const veils = new Map<Zone, Veil>();
  const cube = new Box3(new Vector3().setScalar(-0.5), new Vector3().setScalar(0.5));
  showTiles(table);
  hideSecrets(table);

  const stop = effect(() => {
    table.revision.value;
    const zones = fogZones(replica);
    if (zones.length === 0) previewing.value = false;
    const [seat, preview] = [table.me.value.seat, previewing.value];
    for (const [zone, veil] of veils) {
      if (zones.includes(zone)) continue;
      veil.free();
      veils.delete(zone);
      stage.invalidate();
    }
    const grounds = [...pieces.all.values()]
      .filter(
        (piece) => (piece.entity.tiled || (piece.prefab?.spans && !piece.prefab.upright)) && isFlat(piece),
      )
      .map(({ matrix }) => cube.clone().applyMatrix4(matrix))
      .filter(({ max }) => max.y <= HIGHEST_GROUND);
    for (const zone of zones) {
      const veil = veils.get(zone) ?? new Veil(zone);
      if (!veils.has(zone)) stage.scene.add(veil.mesh);
      veils.set(zone, veil);
      const height = Math.max(0, ...grounds.filter((box) => veil.covers(box)).map(({ max }) => max.y));
      const changed = veil.show(replica.records("fog").values(), height, seesThrough(zone, seat) && !preview);
      if (changed) stage.invalidate();
    }
  });
  table.closed.addEventListener("abort", stop);
}
