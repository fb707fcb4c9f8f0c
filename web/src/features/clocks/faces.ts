import { CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry, SRGBColorSpace } from "three";
import type { PieceClock } from "../../net";
import { fill, type Pen, panel } from "../../scene/looks/drawing";
import { write } from "../../scene/looks/text";
import type { Table } from "../../table/table";
import { reading, untilNextReading } from "../../table/time";
import { clockOf, isClock, sidesOf, timeLeft } from "./clock";

/** The pixels of one side. */
const [width, height] = [320, 240];
/** Just over the top of a piece's unit cube. */
const top = new PlaneGeometry(0.94, 0.86).rotateX(-Math.PI / 2).translate(0, 0.53, 0);

function drawSide(pen: Pen, left: number, runs: boolean, light: boolean): void {
  const ink = left === 0 ? "#e0452f" : light ? "#1d1a16" : runs ? "#ffd98a" : "#c9c2b0";
  fill(pen, runs ? "#e3b964" : "#00000055", panel(width - 6, height - 6, 26));
  fill(pen, light ? "#f1e9d4" : "#11151b", panel(width - 34, height - 34, 16));
  write(pen, reading(left), ink, { width: width - 64, height: height - 60, size: 130 });
}

/** The display on one clock. */
class Face {
  readonly mesh: Mesh<PlaneGeometry, MeshBasicMaterial>;
  private readonly canvas = document.createElement("canvas");
  private readonly texture = new CanvasTexture(this.canvas);
  private shown = "";

  constructor(
    readonly id: string,
    readonly sides: number,
  ) {
    Object.assign(this.canvas, { width: width * sides, height });
    Object.assign(this.texture, { colorSpace: SRGBColorSpace, anisotropy: 8 });
    this.mesh = new Mesh(
      top,
      new MeshBasicMaterial({ map: this.texture, transparent: true, toneMapped: false }),
    );
    this.mesh.matrixAutoUpdate = false;
  }

  /** Returns whether the picture has changed. */
  show(clock: PieceClock, now: number): boolean {
    const left = Array.from({ length: this.sides }, (_, side) => timeLeft(clock, side, now));
    const running = clock.ends === undefined ? -1 : clock.side;
    const shown = `${left.map(reading)} ${running}`;
    const pen = shown !== this.shown && this.canvas.getContext("2d");
    if (!pen) return false;
    this.shown = shown;
    pen.reset();
    for (const [side, time] of left.entries()) {
      pen.setTransform(1, 0, 0, 1, width * (side + 0.5), height / 2);
      drawSide(pen, time, side === running, this.sides > 1 && side === 0);
    }
    this.texture.needsUpdate = true;
    return true;
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.mesh.material.dispose();
    this.texture.dispose();
  }
}

/** Keeps a display on each clock. It asks for a frame only when a reading changes. */
export function showFaces({ replica, pieces, stage, client, closed }: Table): void {
  let faces: Face[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const refresh = () => {
    clearTimeout(timer);
    const now = client.time();
    let changed = false;
    let soonest = Number.POSITIVE_INFINITY;
    for (const face of faces) {
      const piece = replica.entities.get(face.id);
      const clock = piece && clockOf(replica, piece);
      changed = (clock && face.show(clock, now)) || changed;
      if (clock?.ends && clock.ends > now) soonest = Math.min(soonest, untilNextReading(clock.ends - now));
    }
    if (changed) stage.touchUp();
    if (Number.isFinite(soonest) && !closed.aborted) timer = setTimeout(refresh, soonest);
  };
  const list = () => {
    const before = faces;
    faces = [...replica.entities.values()]
      .filter(isClock)
      .map(
        (piece) =>
          before.find(({ id, sides }) => id === piece.id && sides === sidesOf(piece)) ??
          new Face(piece.id, sidesOf(piece)),
      );
    for (const face of before) if (!faces.includes(face)) face.dispose();
    for (const { mesh } of faces) stage.scene.add(mesh);
    refresh();
  };
  for (const event of ["entityCreated", "entityChanged", "entityDeleted"] as const)
    replica.on(event, (...[piece]) => (isClock(piece) || faces.some(({ id }) => id === piece.id)) && list());
  replica.on("recordsChanged", (kind) => kind === "clocks" && refresh());
  stage.onFrame("follow", () => {
    for (let i = 0; i < faces.length; i++) {
      const { id, mesh } = faces[i];
      const piece = pieces.all.get(id);
      mesh.visible = piece !== undefined;
      if (piece) mesh.matrix.copy(piece.matrix);
      mesh.matrixWorldNeedsUpdate = true;
    }
    return false;
  });
  list();
}
