import { computed, signal } from "@preact/signals";
import { Pace } from "./pace";

/** From the best to the cheapest. */
export const LEVELS = ["full", "medium", "low"] as const;
export type Level = (typeof LEVELS)[number];

interface Drawing {
  /** A canvas keeps the value that it was made with. */
  antialias: boolean;
  /** The edge of the shadow map, in texels. */
  shadowSize: number;
  /** The most pixels to draw while something moves, and once all is still. */
  movingPixels: number;
  stillPixels: number;
}

const drawings: Record<Level, Drawing> = {
  full: { antialias: true, shadowSize: 2048, movingPixels: 3840 * 2160, stillPixels: 3840 * 2160 },
  medium: { antialias: true, shadowSize: 1024, movingPixels: 1024 * 640, stillPixels: 3840 * 2160 },
  low: { antialias: false, shadowSize: 1024, movingPixels: 640 * 400, stillPixels: 1920 * 1080 },
};

const levelNamed = (name: unknown) => LEVELS.find((level) => level === name);

/** How finely the table is drawn: as the player has chosen, or else as well as the device keeps up with. */
export class Quality {
  /** By the player. With none, the page chooses. */
  readonly chosen = signal<Level | undefined>(undefined);
  /** It only ever falls, since a picture that came and went would be worse than a plain one. */
  readonly automatic = signal<Level>("full");
  readonly level = computed(() => this.chosen.value ?? this.automatic.value);
  readonly drawing = computed(() => drawings[this.level.value]);
  private readonly pace = new Pace();

  /** Notes the time from one drawn frame to the next, while something moves. */
  note(elapsed: { readonly seconds: number }): void {
    if (this.chosen.value || !this.pace.lags(elapsed)) return;
    this.automatic.value = LEVELS[LEVELS.indexOf(this.automatic.value) + 1] ?? "low";
  }
}

/** Says how to draw on this device, or nothing if it has no WebGL 2. `?quality=` chooses for one visit. */
export function detectQuality(preferred: unknown): Quality | undefined {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return undefined;
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const name = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  const quality = new Quality();
  quality.chosen.value =
    levelNamed(new URLSearchParams(location.search).get("quality")) ?? levelNamed(preferred);
  if (/swiftshader|llvmpipe|softpipe|software|basic render/i.test(name)) quality.automatic.value = "low";
  return quality;
}
