import type { Entity } from "../../net";
import type { Test } from "../../table/kinds";
import type { Table } from "../../table/table";

/** Uses the one piece that fits, or has the player point at one. */
export function choosePiece(table: Table, prompt: string, fits: Test, use: (piece: Entity) => unknown): void {
  const { pointer, replica } = table;
  const fitting = [...replica.entities.values()].filter(fits);
  if (fitting.length === 1) use(fitting[0]);
  else if (!pointer.busy) {
    pointer.tool.value = {
      prompt,
      press: ({ hit }) => ({
        end() {
          pointer.tool.value = undefined;
          if (hit) use(hit.piece.entity);
        },
      }),
    };
  }
}
