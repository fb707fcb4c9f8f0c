import { effect } from "@preact/signals";
import type { Entity } from "../../net";
import { predictGrab } from "../../predict/grab";
import { familyOutline, hoverColor } from "../../scene/family-outline";
import { seatColor } from "../../scene/seats";
import type { Aim } from "../../table/pointer";
import type { Table } from "../../table/table";

function grabOutline(table: Table, { hit, altKey, target }: Aim): Map<string, string> {
  const picked = hit && !target && table.replica.entities.get(hit.piece.entity.id);
  const grab = picked && predictGrab(table.sight, picked, !altKey);
  return grab && !grab.refusal ? familyOutline(table.replica, grab.target, hoverColor) : new Map();
}

/** Outlines what a grab would take, and what each player holds in the colour of their seat. */
export function highlights(table: Table): void {
  const { pointer, outlines, replica, grips, stage } = table;
  const stop = effect(() => {
    table.revision.value;
    const aim = pointer.aim.value;
    const tool = pointer.tool.value;
    const carrying = pointer.carries.value.length > 0;
    const colors = aim && !carrying ? (tool ? tool.hover?.(aim) : grabOutline(table, aim)) : undefined;
    outlines.set("hover", colors ?? new Map());
    const idle = aim?.target ? "pointer" : colors?.size ? "grab" : "";
    stage.canvas.style.cursor = tool ? "crosshair" : carrying ? "grabbing" : idle;
  });

  const holders = new Set([...replica.entities.values()].filter(({ heldBy }) => heldBy).map(({ id }) => id));
  const showHeld = () => {
    const colors: [string, string][] = [];
    const add = (id: string, player: string | undefined) => {
      const entity = replica.entities.get(id);
      if (entity)
        colors.push(...familyOutline(replica, entity, seatColor(replica.players.get(player ?? "")?.seat)));
    };
    for (const id of holders) {
      const heldBy = replica.entities.get(id)?.heldBy;
      if (!heldBy) holders.delete(id);
      else if (heldBy !== table.client.playerId) add(id, heldBy);
    }
    for (const grip of grips.active) if (grip.moving) add(grip.target, table.client.playerId);
    outlines.set("held", new Map(colors));
  };
  const note = (entity: Entity) => entity.heldBy && holders.add(entity.id);
  replica.on("entityCreated", note);
  replica.on("entityChanged", note);
  replica.on("updated", showHeld);
  grips.on("changed", showHeld);
  showHeld();

  // Pieces and the camera also move under a pointer that is still.
  let seen = stage.frames;
  const watch = setInterval(() => {
    if (seen !== stage.frames && !pointer.busy) pointer.refresh();
    seen = stage.frames;
  }, 200);
  table.closed.addEventListener("abort", () => {
    stop();
    clearInterval(watch);
  });
}
