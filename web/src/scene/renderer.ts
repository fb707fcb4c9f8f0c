import { NeutralToneMapping, PCFShadowMap, WebGLRenderer } from "three";

export function createRenderer({ antialias }: { antialias: boolean }): WebGLRenderer {
  const renderer = new WebGLRenderer({ antialias, stencil: true, alpha: true });
  renderer.toneMapping = NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  renderer.shadowMap.type = PCFShadowMap;
  // Shadows are drawn again only when something that casts one has moved.
  renderer.shadowMap.autoUpdate = false;
  return renderer;
}
