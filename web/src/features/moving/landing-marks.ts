import { Color, Matrix4, MeshBasicMaterial, RingGeometry } from "three";
import type { Seat } from "../../net";
import { Batch } from "../../scene/batch";
import { seatColor } from "../../scene/seats";
import { halfHeight } from "../../scene/support";
import type { Table } from "../../table/table";

/** Draws a ring where each carried piece would land, on its snap point if it has one. */
export function landingMarks({ stage, pointer, client }: Table): void {
  const ring = new RingGeometry(0.4, 0.5, 40).rotateX(-Math.PI / 2);
  const marks = new Batch(
    stage.scene,
    ring,
    new MeshBasicMaterial({ transparent: true, opacity: 0.8, toneMapped: false }),
  );
  const matrix = new Matrix4();
  const color = new Color();
  let seat: Seat | undefined | null = null;
  let shown = 0;
  stage.onFrame("follow", () => {
    const carries = pointer.carries.value;
    if (seat !== client.me?.seat) {
      seat = client.me?.seat;
      color.set(seatColor(seat));
    }
    const before = shown;
    shown = 0;
    for (let i = 0; i < carries.length; i++) {
      const { footprint, lifted, grip, snap } = carries[i];
      if (!lifted || !grip.moving || grip.barred) continue;
      const m = footprint.elements;
      marks.resize(shown + 1);
      marks.place(
        shown,
        matrix
          .makeScale(0.8, 1, 0.8)
          .setPosition(snap?.[0] ?? m[12], m[13] - halfHeight(footprint) + 0.015, snap?.[2] ?? m[14]),
      );
      marks.tint(shown++, color);
    }
    marks.resize(shown);
    return shown !== before;
  });
}
