import { MeshStandardMaterial, RepeatWrapping, Texture } from "three";

/** A surface. Finishes with equal keys share one material, so the key names all that `decal` depends on. */
export interface Finish {
  key: unknown;
  roughness: number;
  /** A picture laid over the piece's colour, which shows where it is transparent. Drawn on first sight. */
  decal?: () => HTMLCanvasElement;
  repeats?: boolean;
  /** The top face's picture is moved by the instanced attribute `cell`. */
  atlas?: boolean;
  /** Makes the whole material, in place of all the above. */
  material?: () => MeshStandardMaterial;
}

export const POLISHED: Finish = { key: "polished", roughness: 0.34 };
export const SATIN: Finish = { key: "satin", roughness: 0.55 };
export const MATT: Finish = { key: "matt", roughness: 0.9 };

/** The texture coordinate of a surface that the decal leaves bare. */
export const BARE = -1000;

// A vertex's `paint` is a fixed colour and a share of the tint, so a many-coloured piece is one draw call.
// The decal is blended in sRGB, as the canvas that it was drawn on would blend it.
const COLOR = `
#include <color_fragment>
diffuseColor.rgb = diffuseColor.rgb * vPaint.a + vPaint.rgb;
#ifdef USE_MAP
vec4 decal = texture2D(map, vMapUv) * step(${BARE / 2}.0, vMapUv.x);
diffuseColor.rgb = sRGBTransferEOTF(sRGBTransferOETF(diffuseColor) * (1.0 - decal.a) + decal).rgb;
#endif`;

const VERTEX = `
#include <uv_vertex>
vPaint = paint;
#ifdef ATLAS
vMapUv += cell * step(0.5, normal.y);
#endif`;

export function materialOf({ roughness, decal, repeats, atlas }: Finish): MeshStandardMaterial {
  const material = new MeshStandardMaterial({ roughness });
  if (atlas) material.defines = { ...material.defines, ATLAS: "" };
  const map = decal && new Texture();
  if (map) {
    map.premultiplyAlpha = true;
    map.anisotropy = 4;
    if (repeats) map.wrapS = map.wrapT = RepeatWrapping;
    material.map = map;
  }
  material.onBeforeCompile = (shader) => {
    if (map && !map.image) {
      map.image = decal();
      map.needsUpdate = true;
    }
    shader.vertexShader = `attribute vec4 paint;\nattribute vec2 cell;\nvarying vec4 vPaint;\n${shader.vertexShader.replace("#include <uv_vertex>", VERTEX)}`;
    shader.fragmentShader = `varying vec4 vPaint;\n${shader.fragmentShader.replace("#include <map_fragment>", "").replace("#include <color_fragment>", COLOR)}`;
  };
  return material;
}

export function disposeMaterial(material: MeshStandardMaterial): void {
  material.map?.dispose();
  material.dispose();
}
