import { effect } from "@preact/signals";
import { isHiddenFrom } from "../../predict/screens";
import { tableSize } from "../../scene/furniture";
import { pick, tablePoint } from "../../scene/pick";
import type { Piece } from "../../scene/pieces";
import { isBackdrop } from "../../table/pointer";
import type { Table } from "../../table/table";

/** Shows the others where this player points, while that is on the table. The crowd has no pointers. */
export function sharePointer(table: Table): void {
  const { pointer, client, pieces, replica, closed, me } = table;
  // A map is seen though its middle is under fog.
  const open = (piece: Piece) =>
    !isHiddenFrom(replica, undefined, piece.world.position) || isBackdrop(table, { piece });
  const stop = effect(() => {
    const aim = pointer.aim.value;
    // On a hidden piece that sticks out of its zone, the pointer would show where that is.
    const point =
      aim?.hit && !open(aim.hit.piece)
        ? (pick(pieces.all.values(), aim.ray, open)?.point ?? tablePoint(aim.ray))
        : aim?.point;
    const [width, depth] = tableSize(replica.settings);
    const near =
      point && !me.value.crowd && Math.abs(point.x) < width / 2 + 1 && Math.abs(point.z) < depth / 2 + 1;
    client.streams.marker("pointer", near ? { position: point.toArray(), rotation: [0, 0, 0, 1] } : null);
  });
  closed.addEventListener("abort", stop);
}
