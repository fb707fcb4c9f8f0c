import { CylinderGeometry, SphereGeometry, Vector3 } from "three";
import type { Player, Vec3 } from "../../net";
import { seatColor } from "../../scene/seats";
import { Tag } from "../../scene/tag";
import type { Table } from "../../table/table";
import { measure } from "./measure";
import { freeMarks, type Mark, markOf, outlineColor, pixelAt } from "./overlay";

/** Milliseconds for which a ruler stays after the last word of it. */
const linger = 4000;

interface Ruler {
  player: string;
  from: Vector3;
  to: Vector3;
  /** The drawn end, which catches up with `to`. */
  tip: Vector3;
  /** The line and its two ends: dark and wide, and then in colour. */
  marks: Mark[];
  reading: string;
  tag?: Tag;
  timer: number;
}

const along = new Vector3(0, 1, 0);
const way = new Vector3();

/** Draws the ruler of each player who is measuring. */
export class Rulers {
  private readonly shown: Ruler[] = [];
  private readonly rod = new CylinderGeometry(1, 1, 1, 8).translate(0, 0.5, 0);
  private readonly knob = new SphereGeometry(1, 14, 8);

  constructor(private readonly table: Table) {
    table.stage.onFrame("follow", (_, { seconds }) => {
      let moving = false;
      for (let i = 0; i < this.shown.length; i++) moving = this.place(this.shown[i], seconds) || moving;
      return moving;
    });
  }

  /** Shows a player's ruler, and returns what it reads. */
  show(player: Player, from: Vec3, to: Vec3): string {
    const { stage, pieces, client } = this.table;
    const ruler = this.shown.find((each) => each.player === player.id) ?? this.add(player);
    const jumps = player.id === client.playerId || !ruler.tag || !ruler.from.equals(way.fromArray(from));
    ruler.from.fromArray(from);
    ruler.to.fromArray(to);
    if (jumps) ruler.tip.copy(ruler.to);
    const reading = measure(from, to, pieces.all.values());
    if (reading !== ruler.reading) {
      ruler.reading = reading;
      ruler.tag?.free();
      ruler.tag = new Tag(reading, seatColor(player.seat));
      ruler.tag.center.y = -0.5;
      stage.scene.add(ruler.tag);
    }
    clearTimeout(ruler.timer);
    ruler.timer = window.setTimeout(() => this.hide(player.id), linger);
    stage.invalidate();
    return reading;
  }

  hide(player: string): void {
    const index = this.shown.findIndex((each) => each.player === player);
    if (index < 0) return;
    const [{ marks, tag, timer }] = this.shown.splice(index, 1);
    clearTimeout(timer);
    freeMarks(marks);
    tag?.free();
    this.table.stage.invalidate();
  }

  private add({ id, seat }: Player): Ruler {
    const marks = [outlineColor, seatColor(seat)].flatMap((color, layer) =>
      [this.rod, this.knob, this.knob].map((shape) => markOf(shape, color, layer)),
    );
    this.table.stage.scene.add(...marks);
    const [from, to, tip] = [new Vector3(), new Vector3(), new Vector3()];
    const ruler = { player: id, from, to, tip, marks, reading: "", timer: 0 };
    this.shown.push(ruler);
    return ruler;
  }

  private place({ from, to, tip, marks, tag }: Ruler, seconds: number): boolean {
    const { stage } = this.table;
    const moving = !tip.equals(to);
    tip.lerp(to, 1 - Math.exp(-20 * seconds));
    if (tip.distanceTo(to) < 0.005) tip.copy(to);
    const length = way.subVectors(tip, from).length();
    const pixel = pixelAt(stage, tip);
    way.normalize();
    for (let n = 0; n < marks.length; n++) {
      const { position, scale, quaternion } = marks[n];
      const rim = n < 3 ? 1.2 : 0;
      position.copy(n % 3 === 2 ? tip : from);
      scale.setScalar(pixel * (rim + (n % 3 === 0 ? 1.5 : 4.5)));
      if (n % 3 !== 0) continue;
      scale.y = Math.max(length, 1e-4);
      if (length > 0) quaternion.setFromUnitVectors(along, way);
    }
    tag?.position.copy(tip);
    tag?.fit(stage);
    return moving;
  }
}
