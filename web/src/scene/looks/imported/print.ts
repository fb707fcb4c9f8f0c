import { MeshStandardMaterial, Vector4 } from "three";
import type { Grid } from "../../../net";
import type { Side } from "../../art/atlas";
import type { Triple } from "../piece";

// A vertex's uv runs from 0 to 1 across the face, from 2 to 3 across the back, and is far below 0 on an edge.
export const BACK_OFFSET = 2;

const VERTEX = `
#include <uv_vertex>
vPaint = paint;
vSide = uv;
vec2 row = floor((cell + 0.5) / sheets.xz);
vCells = vec4(cell - row * sheets.xz, row).xzyw;`;

// Half a texel is left at a cell's border, so that its neighbours do not bleed in.
const DECLARATIONS = `
uniform sampler2D face, back;
uniform vec4 sheets, grid, gridSpan;
uniform float backed;
varying vec4 vPaint, vCells;
varying vec2 vSide;
vec4 printed(sampler2D sheet, vec2 cells, vec2 cell, vec2 at) {
  vec2 border = min(0.5 * cells / vec2(textureSize(sheet, 0)), 0.1);
  return texture2D(sheet, (cell + mix(border, 1.0 - border, at)) / cells);
}`;

const COLOR = `
#include <color_fragment>
diffuseColor.rgb = diffuseColor.rgb * vPaint.a + vPaint.rgb;
vec4 onFace = printed(face, sheets.xy, vCells.xy, vSide);
vec4 onBack = printed(back, sheets.zw, vCells.zw, vSide - vec2(${BACK_OFFSET}.0, 0.0));
vec4 ink = vSide.x < 1.5 ? onFace : onBack * backed;
diffuseColor.rgb = mix(diffuseColor.rgb, ink.rgb, ink.a * step(-1.0, vSide.x));
#ifdef GRID
vec2 inCells = (vSide - 0.5) * gridSpan.xy, fromFirst = inCells + grid.xy;
#if GRID == 6
vec2 period = vec2(1.0, 1.7320508);
vec2 a = mod(fromFirst + period / 2.0, period) - period / 2.0, b = mod(fromFirst, period) - period / 2.0;
vec2 off = abs(dot(a, a) < dot(b, b) ? a : b);
float toLine = 0.5 - max(off.x, dot(off, period / 2.0));
#else
vec2 off = abs(fract(fromFirst + 0.5) - 0.5);
float toLine = 0.5 - max(off.x, off.y);
#endif
float blur = max(length(fwidth(inCells)) * 0.6, 0.012);
float line = (1.0 - smoothstep(0.0, 2.0 * blur, toLine)) * min(1.0, 0.02 / blur);
if (all(lessThan(abs(inCells), grid.xy + 0.53)))
  diffuseColor.rgb = mix(diffuseColor.rgb, vec3(dot(diffuseColor.rgb, vec3(0.33)) < 0.04 ? 0.4 : 0.01), 0.7 * line);
#endif`;

/** The instanced attribute `cell` has the face's cell and the back's, so pieces that share textures are one draw call. */
export function printMaterial(
  face: Side,
  back: Side | undefined,
  size: Triple,
  grid?: Grid,
): MeshStandardMaterial {
  const material = new MeshStandardMaterial({ roughness: 0.75 });
  const { columns = 1, rows = 1, cell = 1, kind } = grid ?? {};
  const [stagger, pitch] = kind === "hex" ? [rows > 1 ? 0.5 : 0, Math.sqrt(3) / 2] : [0, 1];
  if (grid) material.defines = { ...material.defines, GRID: kind === "hex" ? 6 : 4 };
  const rear = back ?? face;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, {
      face: { value: face.texture },
      back: { value: rear.texture },
      sheets: { value: new Vector4(face.columns, face.rows, rear.columns, rear.rows) },
      backed: { value: back ? 1 : 0 },
      grid: { value: new Vector4((columns - 1 + stagger) / 2, ((rows - 1) * pitch) / 2) },
      gridSpan: { value: new Vector4(size[0] / cell, size[2] / cell) },
    });
    const varying =
      "attribute vec4 paint;\nattribute vec2 cell;\nuniform vec4 sheets;\nvarying vec4 vPaint, vCells;\nvarying vec2 vSide;";
    shader.vertexShader = `${varying}\n${shader.vertexShader.replace("#include <uv_vertex>", VERTEX)}`;
    shader.fragmentShader = `${DECLARATIONS}\n${shader.fragmentShader.replace("#include <color_fragment>", COLOR)}`;
  };
  return material;
}
