import { computed, effect } from "@preact/signals";
import type { Controls } from "./controls";

/** Draws the lines that scripts put around pieces, and tells those that ask what the player points at. */
export function pointing(controls: Controls): void {
  const { outlines, pointer, closed } = controls.table;
  const pointedAt = computed(() => pointer.shown.value ?? pointer.aim.value?.hit?.piece.entity.id);
  const listener = computed(() => controls.ofType("hover").at(0));
  const stops = [
    effect(() => {
      // An outline has no alpha.
      const colors = controls
        .ofType("highlight")
        .map(({ entity = "", value = "" }) => [entity, value.slice(0, 7)] as const);
      outlines.setBeneath("highlighted", new Map(colors));
    }),
    effect(() => {
      if (listener.value) controls.hover(listener.value, pointedAt.value);
    }),
  ];
  for (const stop of stops) closed.addEventListener("abort", stop);
}
