import { NeutralToneMapping, PCFShadowMap, WebGLRenderer } from "three";
import type { Quality } from "./quality";

export function createRenderer(quality: Pick<Quality, "antialias">): WebGLRenderer {
  const renderer = new WebGLRenderer({ antialias: quality.antialias, stencil: true, alpha: true });
  renderer.toneMapping = NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  renderer.shadowMap.type = PCFShadowMap;
  // Shadows are drawn again only when something that casts one has moved.
  renderer.shadowMap.autoUpdate = false;
  return renderer;
}
