import { Color, Line3, Matrix4, Quaternion, Triangle, Vector3 } from "three";
import { locale, t } from "../../language";
import type { Sketch } from "../../net";
import { seatColor } from "../../scene/seats";
import type { World } from "../../scene/world";
import { gridAt } from "../../table/ground";
import { type Figure, figureOf, isTemplate, type Words } from "./figure";
import { BLANK, type Lettering, letter, Sheet } from "./sheets";
import { Strokes } from "./strokes";

/** Units by which ink floats above its surface: less than a card is thick. */
const LIFT = 0.014;
const INCHES_PER_UNIT = 2.5;

interface Corner {
  at: Vector3;
  uv: readonly [number, number];
  opacity: number;
}

/** A sketch, and where it is in the buffers. */
interface Item {
  sketch: Sketch;
  figure: Figure;
  color: Color;
  corners: Corner[];
  sheet: Sheet;
  firstStroke: number;
  firstCorner: number;
}

/** The sketches on one piece, or on the table, and where that was when they were last put. */
interface Group {
  parent: string | undefined;
  items: Item[];
  matrix: Matrix4;
  shown: boolean;
}

const quad = [0, 2, 1, 1, 2, 3].map((corner) => [corner & 1, corner >> 1] as const);
const space = new Matrix4();
const turn = new Quaternion();
const [from, to, up, scale] = [0, 1, 2, 3].map(() => new Vector3());

function cornersOfWords({ at, way, height, shift }: Words, { box, aspect }: Lettering): Corner[] {
  const down = way.clone().cross(new Vector3(0, 1, 0));
  return quad.map(([u, v]) => ({
    at: at
      .clone()
      .addScaledVector(way, (u - 0.5 + shift) * aspect * height)
      .addScaledVector(down, (v - 0.5) * height),
    uv: [box[2 * u], box[1 + 2 * v]],
    opacity: 1,
  }));
}

/** Draws any number of sketches, on any number of pieces, in three draw calls and one for each decal's image. */
export class Ink {
  private readonly strokes = new Strokes();
  private readonly flats = new Sheet(5);
  private readonly decals = new Map<string, Sheet>();
  private readonly figures = new WeakMap<Sketch, Figure>();
  private places: Map<string, Lettering> | undefined;
  private groups: Group[] = [];

  constructor(private readonly world: World) {
    world.stage.scene.add(...this.strokes.meshes, this.flats.mesh);
    world.stage.onFrame("follow", () => this.follow());
  }

  /** Replaces all that is drawn. */
  show(sketches: readonly Sketch[]): void {
    const figures = sketches.map((sketch) => this.figureOf(sketch));
    this.letter(figures);
    const groups = new Map<string | undefined, Group>();
    const counts = new Map<Sheet, number>();
    let strokes = 0;
    for (const [n, sketch] of sketches.entries()) {
      const [figure, { parent, image }] = [figures[n], sketch];
      const sheet = image ? this.decal(image) : this.flats;
      const corners = figure.area.map(
        (at, corner): Corner =>
          image ? { at, uv: quad[corner], opacity: 1 } : { at, uv: [BLANK, BLANK], opacity: 0.24 },
      );
      const place = figure.words && this.places?.get(figure.words.text);
      if (figure.words && place) corners.push(...cornersOfWords(figure.words, place));
      const color = new Color(image ? "#ffffff" : (sketch.color ?? seatColor(sketch.seat)));
      const firstCorner = counts.get(sheet) ?? 0;
      const group = groups.get(parent) ?? { parent, items: [], matrix: new Matrix4(), shown: true };
      group.items.push({ sketch, figure, color, corners, sheet, firstStroke: strokes, firstCorner });
      groups.set(parent, group);
      counts.set(sheet, firstCorner + corners.length);
      strokes += figure.strokes.length / 2;
    }
    this.strokes.resize(strokes);
    for (const sheet of [this.flats, ...this.decals.values()]) sheet.resize(counts.get(sheet) ?? 0);
    for (const [image, sheet] of this.decals)
      if (!counts.has(sheet) && this.decals.delete(image)) sheet.free();
    this.groups = [...groups.values()];
    for (const group of this.groups) this.put(group);
    this.world.stage.invalidate();
  }

  /** The sketches with a stroke, a text or a decal within some distance of a point, as seen from above. */
  near(point: Vector3, distance: number): Sketch[] {
    const [line, triangle, flat] = [new Line3(), new Triangle(), point.clone().setY(0)];
    const place = (into: Vector3, local: Vector3) => into.copy(local).applyMatrix4(space).setY(0);
    const touched = ({ figure: { strokes }, corners }: Item) => {
      for (let n = 0; n < strokes.length; n += 2) {
        place(line.start, strokes[n]);
        place(line.end, strokes[n + 1]).x += 1e-9; // a dot has no direction
        if (line.closestPointToPoint(flat, true, to).distanceTo(flat) <= distance) return true;
      }
      for (let n = 0; n < corners.length; n += 3) {
        for (const [at, corner] of [triangle.a, triangle.b, triangle.c].entries())
          place(corner, corners[n + at].at);
        if (corners[n].opacity === 1 && triangle.containsPoint(flat)) return true;
      }
      return false;
    };
    return this.groups.flatMap(({ parent, items }) =>
      this.enter(parent) ? items.filter(touched).map(({ sketch }) => sketch) : [],
    );
  }

  private figureOf(sketch: Sketch): Figure {
    const known = this.figures.get(sketch);
    if (known) return known;
    const figure = figureOf(sketch, isTemplate(sketch.shape) ? this.scaleOf(sketch) : undefined);
    this.figures.set(sketch, figure);
    return figure;
  }

  private scaleOf({ parent, points }: Sketch): { reading: string; cell: number } {
    this.enter(parent);
    const [start, end] = points.map((point) => new Vector3(...point).applyMatrix4(space));
    const [grid, reach] = [gridAt(this.world, start), Math.hypot(end.x - start.x, end.z - start.z)];
    if (!grid) {
      const inches = (reach * INCHES_PER_UNIT).toLocaleString(locale, {
        minimumFractionDigits: 1,
        maximumFractionDigits: 1,
      });
      return { reading: t("{inches} in", { inches }), cell: 1 / scale.x };
    }
    const count = Math.round((10 * reach) / grid.cell) / 10;
    const reading =
      grid.kind === "hex"
        ? t("{count|# hex|# hexes}", { count })
        : t("{count|# square|# squares}", { count });
    return { reading, cell: grid.cell / scale.x };
  }

  private letter(figures: Figure[]): void {
    const texts = [...new Set(figures.flatMap(({ words }) => words?.text ?? []))];
    if (texts.every((text) => this.places?.has(text))) return;
    const { picture, places } = letter(texts);
    this.places = places;
    this.flats.show(picture);
  }

  private decal(image: string): Sheet {
    const known = this.decals.get(image);
    if (known) return known;
    const sheet = new Sheet(2);
    this.decals.set(image, sheet);
    this.world.stage.scene.add(sheet.mesh);
    void sheet.load(image).then(() => this.world.stage.invalidate());
    return sheet;
  }

  /** Sets `space`, `scale` and `up` to those of a piece or the table, and reports whether that is shown. */
  private enter(parent: string | undefined): boolean {
    const world = parent === undefined ? undefined : this.world.pieces.all.get(parent)?.world;
    if (world)
      space.compose(
        from.fromArray(world.position),
        turn.fromArray(world.rotation),
        scale.fromArray(world.scale),
      );
    else space.compose(from.setScalar(0), turn.identity(), scale.setScalar(1));
    up.set(0, 1, 0).applyQuaternion(turn);
    return parent === undefined || world !== undefined;
  }

  private follow(): boolean {
    let moved = false;
    for (let n = 0; n < this.groups.length; n++) {
      const group = this.groups[n];
      if (this.enter(group.parent) === group.shown && space.equals(group.matrix)) continue;
      this.put(group);
      moved = true;
    }
    return moved;
  }

  private put(group: Group): void {
    group.shown = this.enter(group.parent);
    group.matrix.copy(space);
    for (const { sketch, figure, color, corners, sheet, firstStroke, firstCorner } of group.items) {
      const lift = group.parent !== undefined && sketch.points[0][1] < 0 ? -LIFT : LIFT;
      const width = group.shown ? figure.width * scale.x : -1;
      for (let n = 0; n < figure.strokes.length; n += 2) {
        from.copy(figure.strokes[n]).applyMatrix4(space).addScaledVector(up, lift);
        to.copy(figure.strokes[n + 1])
          .applyMatrix4(space)
          .addScaledVector(up, lift);
        this.strokes.put(firstStroke + n / 2, from, to, up, color, width);
      }
      for (let n = 0; n < corners.length; n++) {
        const { at, uv, opacity } = corners[n];
        from.copy(at).applyMatrix4(space).addScaledVector(up, lift);
        sheet.put(firstCorner + n, from, uv[0], uv[1], color, group.shown ? opacity : 0);
      }
    }
  }
}
