import { effect } from "@preact/signals";
import { tableSize } from "../../scene/furniture";
import type { Table } from "../../table/table";

/** Shows the others where this player points, while that is on the table. The crowd has no pointers. */
export function sharePointer({ pointer, client, replica, closed, me }: Table): void {
  const stop = effect(() => {
    const point = pointer.aim.value?.point;
    const [width, depth] = tableSize(replica.settings);
    const near =
      point && !me.value.crowd && Math.abs(point.x) < width / 2 + 1 && Math.abs(point.z) < depth / 2 + 1;
    client.streams.marker("pointer", near ? { position: point.toArray(), rotation: [0, 0, 0, 1] } : null);
  });
  closed.addEventListener("abort", stop);
}
