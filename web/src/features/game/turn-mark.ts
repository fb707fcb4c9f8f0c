import { effect, type ReadonlySignal } from "@preact/signals";
import { CapsuleGeometry, MathUtils, Mesh, MeshBasicMaterial } from "three";
import type { Turns } from "../../net";
import { tableSize } from "../../scene/furniture";
import { seatColor } from "../../scene/seats";
import type { Table } from "../../table/table";

/** Units from the felt's edge to the mark. */
const inset = 0.12;

/** Lays a bar of the seat's colour along the felt's edge, in front of whoever has the turn. */
export function markTurn({ stage, settings, closed }: Table, turns: ReadonlySignal<Turns>): void {
  const mark = new Mesh(new CapsuleGeometry(0.07, 3.2).rotateZ(Math.PI / 2), new MeshBasicMaterial());
  const stop = effect(() => {
    const view = settings.value.seats.find(({ seat }) => seat === turns.value.seat);
    if (!view && !mark.parent) return;
    if (view) {
      const [x, z] = tableSize(settings.value).map((edge) => edge / 2 - inset);
      mark.position.set(
        MathUtils.clamp(view.position[0], -x, x),
        0.02,
        MathUtils.clamp(view.position[2], -z, z),
      );
      mark.quaternion.fromArray(view.rotation);
      mark.material.color.set(seatColor(view.seat));
      stage.scene.add(mark);
    } else {
      mark.removeFromParent();
    }
    stage.invalidate();
  });
  closed.addEventListener("abort", stop);
}
