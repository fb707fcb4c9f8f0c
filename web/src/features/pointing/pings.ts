import { RingGeometry } from "three";
import { t } from "../../language";
import type { Vec3 } from "../../net";
import { pickNear } from "../../scene/pick";
import { seatColor } from "../../scene/seats";
import { Tag } from "../../scene/tag";
import type { Table } from "../../table/table";
import { pointIn } from "./measure";
import { freeMarks, type Mark, markOf, outlineColor, pixelAt } from "./overlay";

/** In milliseconds. */
const [life, ripple] = [2400, 800];
/** In CSS pixels. */
const [narrowest, widest] = [12, 46];

const apart = (a: Vec3, b: Vec3) => Math.hypot(a[0] - b[0], a[2] - b[2]);

interface Ping {
  player: string;
  born: number;
  /** Each ring's dark edge, and then the ring: first the one that stays, then the one that spreads. */
  marks: Mark[];
  tag: Tag;
}

/** Draws each player's latest ping as a ripple with their name, and tells a screen reader of it. */
export function drawPings(table: Table, tell: (text: string) => void): void {
  const { stage, replica, pieces } = table;
  const edge = new RingGeometry(0.76, 1.06, 40).rotateX(-Math.PI / 2);
  const ring = new RingGeometry(0.82, 1, 40).rotateX(-Math.PI / 2);
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const pings: Ping[] = [];
  const remove = (index: number) => {
    const [{ marks, tag }] = pings.splice(index, 1);
    freeMarks(marks);
    tag.free();
  };

  replica.on("roomEvent", ({ name, player: id, data }) => {
    const player = replica.players.get(id ?? "");
    const point = name === "ping" && pointIn(data, "position");
    if (!player || !point) return;
    const earlier = pings.findIndex((ping) => ping.player === id);
    if (earlier >= 0) remove(earlier);
    const color = seatColor(player.seat);
    const marks = [0, 1].flatMap(() => [markOf(edge, outlineColor, 0), markOf(ring, color, 1)]);
    const tag = new Tag(player.name, color);
    tag.center.y = -0.9;
    for (const part of [...marks, tag]) part.position.fromArray(point);
    // A pointer already carries its player's name.
    const pointed = [...replica.markers.values()].some(
      (marker) =>
        marker.player === id && marker.kind === "pointer" && apart(marker.local.position, point) < 0.5,
    );
    tag.visible = !pointed && id !== table.client.playerId;
    stage.scene.add(...marks, tag);
    pings.push({ player: player.id, born: performance.now(), marks, tag });
    stage.wake();
    const near = pickNear(pieces.all.values(), tag.position, 0.05)?.piece.entity;
    tell(
      near
        ? t("{name} pinged {piece}.", { name: player.name, piece: table.nameOf(near) })
        : t("{name} pinged the table.", { name: player.name }),
    );
  });

  stage.onFrame("follow", (now) => {
    const changing = pings.length > 0;
    for (let i = pings.length - 1; i >= 0; i--) {
      const { born, marks, tag } = pings[i];
      const age = Math.max(0, now - born);
      const spread = calm.matches ? 0.4 : (age % ripple) / ripple;
      const pixel = pixelAt(stage, tag.position);
      tag.fit(stage);
      tag.material.opacity = Math.min(1, (life - age) / 300);
      for (let n = 0; n < marks.length; n++) {
        const out = n < 2 ? 0 : spread;
        marks[n].scale.setScalar(pixel * (narrowest + (widest - narrowest) * Math.sqrt(out)));
        marks[n].material.opacity = tag.material.opacity * (1 - out * out);
      }
      if (age >= life) remove(i);
    }
    return changing;
  });
}
