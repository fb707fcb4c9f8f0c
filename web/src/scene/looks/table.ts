import {
  BufferGeometry,
  CanvasTexture,
  Float32BufferAttribute,
  Group,
  LineSegments,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  RepeatWrapping,
} from "three";
import type { Lattice } from "../../net";
import { picture, seeded } from "./drawing";
import { disposeMaterial, materialOf } from "./material";
import { bare, join, paint } from "./model";
import { both, lathe, roundedOutline } from "./solids";
import { tableGrid } from "./table-grid";
import { GRAIN_SPAN, WOOD } from "./wood";

/** From the floor to the felt: 75 cm. */
export const TABLE_HEIGHT = 11.8;

/** The felt reaches this far past the table's size, and the rim from there to the edge of what is solid. */
const MARGIN = 0.2;
/** The rim stands this far above the felt: less than a card is thick, since pieces lie on both at y = 0. */
const LIP = 0.008;

/** Sweeps a profile of distances outwards from the felt's edge, and heights, around the table. */
function moulding(width: number, depth: number, profile: number[][]): BufferGeometry {
  const positions: number[] = [];
  const uv: number[] = [];
  const index: number[] = [];
  const guide = roundedOutline(width + 1, depth + 1, 0.5);
  const count = guide.length + 1;
  let across = 0;
  profile.forEach(([out, y], ring) => {
    const outline = roundedOutline(width + 2 * out, depth + 2 * out, out + 0.001);
    if (ring) across += Math.hypot(out - profile[ring - 1][0], y - profile[ring - 1][1]);
    let along = 0;
    for (let i = 0; i < count; i++) {
      const at = i % guide.length;
      if (i) along += guide[at].distanceTo(guide[i - 1]);
      positions.push(outline[at].x, y, -outline[at].y);
      uv.push(along / GRAIN_SPAN / 3, across / GRAIN_SPAN);
      const here = ring * count + i;
      if (ring && i) index.push(here - 1, here, here - count, here - 1, here - count, here - count - 1);
    }
  });
  const geometry = new BufferGeometry().setIndex(index);
  geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.setAttribute("uv", new Float32BufferAttribute(uv, 2));
  geometry.computeVertexNormals();
  return geometry;
}

function frame(width: number, depth: number): Mesh {
  const leg = () =>
    lathe(
      12,
      [0, 0, 0.3, 0],
      [0.42, 0.4, 0.3, 0.8],
      [0.45, 4, 0.7, 7.6, 0.45, 8.8],
      [0.72, 9.2, 0.45, 9.6],
      [0.7, 9.9],
      [0.7, TABLE_HEIGHT - 0.5],
    );
  const legs = both((x) =>
    both((z) =>
      leg().translate(x * Math.max(0, width / 2 - 0.6), -TABLE_HEIGHT, z * Math.max(0, depth / 2 - 0.6)),
    ),
  );
  const material = materialOf({ ...WOOD, roughness: 0.45 });
  material.color.set("#5e3820");
  const geometry = join([
    paint(
      "#b8954a",
      bare(
        moulding(width, depth, [
          [0, -0.01],
          [0.01, LIP],
          [0.05, LIP],
        ]),
      ),
    ),
    moulding(width, depth, [
      [0.05, LIP],
      [0.62, LIP],
      [0.7, 0],
      [0.8, -0.06],
      [0.85, -0.2],
      [0.82, -0.38],
      [0.7, -0.48],
      [0.3, -0.5],
    ]),
    paint(
      0.6,
      moulding(width, depth, [
        [0.3, -0.5],
        [0.3, -1.7],
      ]),
      bare(legs),
    ),
  ]);
  return new Mesh(geometry, material);
}

function nap(): CanvasTexture {
  const random = seeded(10);
  const texture = new CanvasTexture(
    picture(128, 128, 128, (pen) => {
      const image = pen.createImageData(128, 128);
      for (let i = 0; i < image.data.length; i += 4)
        image.data.fill(205 + random() * 50, i, i + 3)[i + 3] = 255;
      pen.putImageData(image, 0, 0);
    }),
  );
  texture.wrapS = texture.wrapT = RepeatWrapping;
  return texture;
}

/** Darker towards its edges, as under a lamp. */
function felt(width: number, depth: number, color: string): Mesh {
  const geometry = new PlaneGeometry(width, depth, 12, 8).rotateX(-Math.PI / 2);
  const positions = geometry.getAttribute("position");
  const shades = Array.from({ length: positions.count }, (_, i) => {
    const shade = 1.2 - 1.25 * ((positions.getX(i) / width) ** 2 + (positions.getZ(i) / depth) ** 2);
    return [shade, shade, shade];
  });
  geometry.setAttribute("color", new Float32BufferAttribute(shades.flat(), 3));
  const map = nap();
  map.repeat.set(width / 2.5, depth / 2.5);
  return new Mesh(geometry, new MeshStandardMaterial({ color, map, roughness: 1, vertexColors: true }));
}

/** The table, with its top at y = 0. Free it with disposeTable. */
export function tableLook({
  size = [24, 16],
  color,
  grid,
}: {
  grid?: Lattice;
  size?: readonly number[];
  color?: string;
} = {}): Object3D {
  const [width, depth] = size.map((length) => length + 2 * MARGIN);
  const table = new Group().add(felt(width, depth, color || "#1f6347"), frame(width, depth));
  for (const part of table.children) part.receiveShadow = true;
  if (grid?.drawn) table.add(tableGrid(grid, size[0], size[1]));
  return table;
}

export function disposeTable(table: Object3D): void {
  for (const part of table.children) {
    if (!(part instanceof Mesh || part instanceof LineSegments)) continue;
    part.geometry.dispose();
    disposeMaterial(part.material);
  }
}
