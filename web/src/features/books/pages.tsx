import type { RefObject } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { t } from "../../language";
import { ZOOM_STEP } from "./bars";
import { type Parts, Sheet } from "./sheet";
import { watchZooming } from "./zooming";

/** The scrolling column, with only the pages that are in sight or nearly so. */
export function Pages({ scroller, ...parts }: Parts & { scroller: RefObject<HTMLElement | null> }) {
  const { reading, volume, viewport, search } = parts;
  const [frame, first, last] = [viewport.frame.value, viewport.first.value, viewport.last.value];
  useLayoutEffect(() => {
    if (!scroller.current) return;
    const watching = new AbortController();
    watchZooming(scroller.current, viewport, watching.signal);
    watching.signal.addEventListener("abort", viewport.attach(scroller.current));
    return () => watching.abort();
  }, []);
  useLayoutEffect(() => viewport.settle(), [frame]);
  useEffect(() => search.current.subscribe((hit) => hit && viewport.reveal(hit)), []);

  const pressed = (event: KeyboardEvent) => {
    const turn = (by: number) => () => reading.turnTo(reading.page.peek() + by);
    const keys: Record<string, (() => void) | undefined> = {
      // A page that is wider than the panel needs the arrows to scroll.
      ...(viewport.zoom.peek() <= 1 && { ArrowLeft: turn(-1), ArrowRight: turn(1) }),
      Home: turn(-volume.pages),
      End: turn(volume.pages),
      "+": () => viewport.zoomBy(ZOOM_STEP),
      "=": () => viewport.zoomBy(ZOOM_STEP),
      "-": () => viewport.zoomBy(1 / ZOOM_STEP),
      "0": () => viewport.fit(),
    };
    const act = keys[event.key];
    if (!act || event.altKey) return;
    event.preventDefault();
    act();
  };
  return (
    <section
      ref={scroller}
      class="book-pages"
      aria-label={t("The book")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: keys scroll it.
      tabIndex={0}
      onScroll={() => viewport.scrolled()}
      onKeyDown={pressed}
    >
      <div style={{ width: `${frame.width}px`, height: `${frame.height}px` }} />
      {Array.from({ length: last - first + 1 }, (_, n) => (
        <Sheet key={first + n} {...parts} page={first + n} />
      ))}
    </section>
  );
}
