import { type ReadonlySignal, signal } from "@preact/signals";
import { t } from "../../language";
import type { Page } from "../../table/side";
import type { Reading } from "./reading";
import type { Shelf } from "./shelf";
import type { Volume } from "./volume";

/** Pixels across: enough for a headset's closest look at a page. */
const WIDTH = 2200;

/** Makes the page on which a headset shows the open book. */
export function headsetPages(shelf: Shelf, open: ReadonlySignal<Reading | undefined>): () => Page {
  const drawn = signal<{ volume: Volume; page: number; canvas?: HTMLCanvasElement } | undefined>(undefined);
  let asked: { volume: Volume; page: number; work: AbortController } | undefined;

  const draw = async (volume: Volume, page: number) => {
    asked?.work.abort();
    asked = { volume, page, work: new AbortController() };
    const { signal } = asked.work;
    const canvas = await volume
      .leaf(page)
      .then((leaf) => leaf.draw({ width: WIDTH, signal, withoutFrames: true }).finally(leaf.release))
      .catch(() => undefined);
    if (!signal.aborted) drawn.value = { volume, page, canvas };
  };

  return () => {
    const [reading, titles, current] = [open.value, shelf.titles.value, shelf.current.value];
    if (!reading || !current) return { title: t("There is no book on the table.") };
    const next = titles[(titles.indexOf(current) + 1) % titles.length];
    const others = next === current ? [] : [{ label: t("Next book"), run: () => shelf.choose(next.key) }];
    const { volume, problem } = reading.state.value;
    if (problem) {
      const retry = problem.remedy === "retry" ? [{ label: t("Try again"), run: () => reading.open() }] : [];
      const advice = problem.remedy === "password" ? [t("Leave VR to type it.")] : [];
      return { title: current.name, text: [problem.message, ...advice], items: [...retry, ...others] };
    }
    if (!volume) return { title: current.name, picture: { note: t("Opening…") }, items: others };

    const page = reading.page.value;
    if (asked?.volume !== volume || asked.page !== page) void draw(volume, page);
    const ready = drawn.value?.volume === volume && drawn.value.page === page ? drawn.value : undefined;
    const turn = (label: string, by: number) =>
      volume.pages > Math.abs(by) ? [{ label, run: () => reading.turnTo(page + by) }] : [];
    return {
      title: volume.pages > 1 ? `${current.name} · ${page + 1} / ${volume.pages}` : current.name,
      picture: { canvas: ready?.canvas, note: ready ? t("This page cannot be drawn.") : t("Opening…") },
      items: [
        ...turn("−10", -10),
        ...turn(t("‹ Back"), -1),
        ...turn(t("Next ›"), 1),
        ...turn("+10", 10),
        ...others,
      ],
    };
  };
}
