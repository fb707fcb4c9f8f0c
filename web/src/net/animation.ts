// Synchronised animation and properties: docs/manual/animation.md.

/** Plays one state, such as a model's clip. */
export interface Layer {
  state: string;
  /** Seconds into the state at `since`, which is a value of `Client.time`. */
  time: number;
  since: number;
  speed: number;
}

export interface Animation {
  /** With a resolution of 0.001. */
  floats?: Record<string, number>;
  bools?: Record<string, boolean>;
  ints?: Record<string, number>;
  /** How often each has fired. */
  triggers?: Record<string, number>;
  layers?: Record<string, Layer>;
}

/** What an `animate` intent merges in. `null` removes a parameter or a layer. */
export interface AnimationChange {
  floats?: Record<string, number | null>;
  bools?: Record<string, boolean | null>;
  ints?: Record<string, number | null>;
  triggers?: string[];
  layers?: Record<string, Partial<Omit<Layer, "since">> | null>;
  clear?: boolean;
}

/** Bounds the firings of one trigger that are made up for after a reconnection. */
const MOST_MISSED = 64;

/** How many seconds into its state a layer is, at a value of `Client.time`. */
export function layerTime(layer: Layer, time: number): number {
  return layer.time + (layer.speed * (time - layer.since)) / 1000;
}

/** The triggers that fired between two connections, each as often as it did. */
export function* missedTriggers(
  before: Animation | undefined,
  now: Animation | undefined,
): Generator<string> {
  const known = new Map(Object.entries(before?.triggers ?? {}));
  for (const [name, count] of Object.entries(now?.triggers ?? {}))
    for (let missed = Math.min(count - (known.get(name) ?? 0), MOST_MISSED); missed > 0; missed--) yield name;
}
