export interface Quality {
  antialias: boolean;
  /** The edge of the shadow map, in texels. */
  shadowSize: number;
  /** The most pixels to draw while something moves, and once all is still. */
  movingPixels: number;
  stillPixels: number;
}

const full: Quality = {
  antialias: true,
  shadowSize: 2048,
  movingPixels: 3840 * 2160,
  stillPixels: 3840 * 2160,
};
const low: Quality = {
  antialias: false,
  shadowSize: 1024,
  movingPixels: 640 * 400,
  stillPixels: 1920 * 1080,
};

/** Says how to draw on this device, or nothing if it has no WebGL 2. `?quality=full` or `low` overrides it. */
export function detectQuality(): Quality | undefined {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return undefined;
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const name = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  const forced = new URLSearchParams(location.search).get("quality");
  if (forced === "full") return full;
  return forced === "low" || /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name) ? low : full;
}
