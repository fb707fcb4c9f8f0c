import { CanvasTexture, Sprite, SpriteMaterial, SRGBColorSpace } from "three";
import type { Entity, Health } from "../../net";
import { descendants } from "../../predict/gate";
import { edgesOf } from "../../table/ground";
import type { Table } from "../../table/table";
import { markColor, markLabel } from "./marks";

/** Pixels of a bar's picture: in a unit of the table, and along its parts. */
const [UNIT, WIDTH, BAR, LINE] = [160, 256, 152, 44];
const INK = "#14110b";

interface Bar {
  id: string;
  sprite: Sprite;
  /** The health and marks that it shows. */
  shows: string;
  /** How far above its piece's origin the top of the figure is. */
  rise: number;
}

function pill(
  pen: CanvasRenderingContext2D,
  x: number,
  y: number,
  width: number,
  height: number,
  color: string,
) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, height / 2);
  pen.fill();
}

function drawHealth(pen: CanvasRenderingContext2D, { now, max }: Health, top: number): void {
  const [share, left] = [Math.min(1, Math.max(0, now / max)), (WIDTH - BAR) / 2];
  pill(pen, left, top + 2, BAR, LINE - 4, INK);
  pen.save();
  pen.beginPath();
  pen.rect(0, top, left + 4 + share * (BAR - 8), LINE);
  pen.clip();
  pill(
    pen,
    left + 4,
    top + 6,
    BAR - 8,
    LINE - 12,
    share > 0.5 ? "#2f9e55" : share > 0.25 ? "#c4861a" : "#d03f33",
  );
  pen.restore();
  pen.fillStyle = "#fff";
  pen.fillText(`${now}/${max}`, WIDTH / 2, top + LINE / 2 + 1, BAR - 20);
}

function spriteOf({ health, marks = [] }: Entity): Sprite {
  const height = LINE * (marks.length + (health ? 1 : 0));
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) {
    Object.assign(pen, {
      font: "700 30px system-ui, sans-serif",
      textAlign: "center",
      textBaseline: "middle",
    });
    if (health) drawHealth(pen, health, height - LINE);
    for (const [n, mark] of marks.entries()) {
      const width = Math.min(WIDTH, pen.measureText(markLabel(mark)).width + 28);
      pill(pen, (WIDTH - width) / 2, n * LINE + 2, width, LINE - 4, markColor(mark));
      pen.fillStyle = INK;
      pen.fillText(markLabel(mark), WIDTH / 2, (n + 0.5) * LINE + 1, width - 24);
    }
  }
  const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
  const sprite = new Sprite(
    new SpriteMaterial({ map, depthTest: false, depthWrite: false, toneMapped: false }),
  );
  sprite.scale.set(WIDTH / UNIT, height / UNIT, 1);
  sprite.center.y = -0.2 * (LINE / height);
  sprite.renderOrder = 6;
  return sprite;
}

/** Shows each figure's health and marks above it. */
export function showBars({ replica, pieces, stage }: Table): void {
  const bars: Bar[] = [];

  const riseOf = (entity: Entity) => {
    const tops = [entity, ...descendants(replica, entity)].flatMap(({ id }) => {
      const piece = pieces.all.get(id);
      return piece ? piece.world.position[1] + edgesOf(piece)[1] / 2 : [];
    });
    const origin = pieces.all.get(entity.id)?.world.position[1] ?? 0;
    return Math.max(origin, ...tops) - origin;
  };
  const review = (id: string) => {
    const entity = replica.entities.get(id);
    const shows = entity?.health || entity?.marks ? JSON.stringify([entity.health, entity.marks]) : "";
    const at = bars.findIndex((bar) => bar.id === id);
    if ((bars[at]?.shows ?? "") === shows) return;
    if (at >= 0) {
      const { material } = bars.splice(at, 1)[0].sprite.removeFromParent();
      material.map?.dispose();
      material.dispose();
    }
    if (entity && shows) {
      bars.push({ id, shows, sprite: spriteOf(entity), rise: riseOf(entity) });
      stage.scene.add(bars[bars.length - 1].sprite);
    }
    stage.invalidate();
  };
  for (const id of replica.entities.keys()) review(id);
  replica.on("entityCreated", ({ id }) => review(id));
  replica.on("entityChanged", ({ id }) => review(id));
  replica.on("entityDeleted", ({ id }) => review(id));
  replica.on("updated", () => {
    for (const bar of bars) {
      const entity = replica.entities.get(bar.id);
      if (entity && pieces.all.has(bar.id)) bar.rise = riseOf(entity);
    }
  });

  stage.onFrame("follow", () => {
    for (let n = 0; n < bars.length; n++) {
      const { id, sprite, rise } = bars[n];
      const piece = pieces.all.get(id);
      sprite.visible = piece !== undefined;
      if (piece) sprite.position.fromArray(piece.world.position).y += rise;
    }
    return false;
  });
}
