// What the game master's tab and its page in a headset both do.
import { t } from "../../language";
import type { Entity, Player, Zone } from "../../net";
import { fogZones, seesThrough } from "../../predict/fog";
import { isMaster } from "../../predict/permit";
import { edgesOf, isFlat } from "../../table/ground";
import type { Table } from "../../table/table";
import { confirmDanger } from "../../widgets/dialog";

/** The fog zones that this player may change. */
export function ownFog({ replica, me }: Table): Zone[] {
  return fogZones(replica).filter((zone) => isMaster(me.peek()) || seesThrough(zone, me.peek().seat));
}

/** The largest map or board, which is what new fog goes over. */
export function mainMap({ pieces }: Table): Entity | undefined {
  const maps = [...pieces.all.values()].filter(
    (piece) => piece.prefab?.spans && !piece.prefab.upright && isFlat(piece),
  );
  const [largest] = maps.sort((a, b) => edgesOf(b)[0] * edgesOf(b)[2] - edgesOf(a)[0] * edgesOf(a)[2]);
  return largest?.entity;
}

export const addFog = (table: Table) => table.send({ type: "fog", over: mainMap(table)?.id });

export const coverAll = (table: Table) =>
  table.sendEach(ownFog(table), ({ id, position, size }) => ({
    type: "conceal",
    id,
    position,
    radius: Math.hypot(...size),
  }));

export async function removeFog(table: Table): Promise<void> {
  const text = t("Everyone will see the whole map, and all that is on it.");
  if (await confirmDanger(t("Remove the fog?"), text, t("Remove it")))
    await table.sendEach(ownFog(table), ({ id }) => ({ type: "unfog", id }));
}

export function others({ replica, me }: Table): Player[] {
  return [...replica.players.values()].filter(({ id, crowd }) => !crowd && id !== me.peek().id);
}

export function blindfold(table: Table, players: Player[], on: boolean): void {
  for (const { id } of players) void table.send({ type: "blindfold", player: id, on });
}
