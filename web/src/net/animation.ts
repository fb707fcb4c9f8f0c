// Synchronised animation and properties: docs/manual/animation.md.

import type { AnimateIntent } from "./generated/intents";
import type { Animation, Layer } from "./generated/scene";
import { MAX_MISSED_TRIGGERS } from "./generated/transport";

/** What an `animate` intent merges in. `null` removes a parameter or a layer. */
export type AnimationChange = Omit<AnimateIntent, "type" | "id">;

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
  for (const [name, count] of Object.entries(now?.triggers ?? {})) {
    const missed = Math.min(count - (known.get(name) ?? 0), MAX_MISSED_TRIGGERS);
    for (let i = 0; i < missed; i++) yield name;
  }
}
