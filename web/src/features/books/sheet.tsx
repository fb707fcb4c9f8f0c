import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../language";
import type { Reading } from "./reading";
import type { Search } from "./search";
import type { Viewport } from "./viewport";
import { type Leaf, type Link, type Run, Unreadable, type Volume } from "./volume";
import { Wording } from "./wording";

/** Milliseconds that a page must stay in sight, or at one size, before it is worth drawing. */
const PAUSE = 90;

export interface Parts {
  reading: Reading;
  volume: Volume;
  viewport: Viewport;
  search: Search;
}

/** Runs work after a pause, until the returned function is called. */
function afterPause(
  work: (signal: AbortSignal) => Promise<void>,
  failed: (error: unknown) => void,
): () => void {
  const controller = new AbortController();
  const { signal } = controller;
  const timer = setTimeout(() => work(signal).catch((error) => signal.aborted || failed(error)), PAUSE);
  return () => {
    clearTimeout(timer);
    controller.abort();
  };
}

const percent = (share: number) => `${100 * share}%`;

/** One page in the column. It keeps its old picture, stretched, until a sharper one is ready. */
export function Sheet({ reading, volume, viewport, search, page }: Parts & { page: number }) {
  const holder = useRef<HTMLDivElement>(null);
  const [leaf, setLeaf] = useState<Leaf>();
  const [drawn, setDrawn] = useState(false);
  const [problem, setProblem] = useState<string>();
  const [runs, setRuns] = useState<Run[]>([]);
  const [links, setLinks] = useState<Link[]>([]);
  const [width, column, frame] = [viewport.width.value, viewport.column.value, viewport.frame.value];

  useEffect(
    () =>
      afterPause(
        async (signal) => {
          const found = leaf ?? (await volume.leaf(page));
          signal.throwIfAborted();
          setLeaf(found);
          viewport.measured(page, found.aspect);
          const canvas = await found.draw({ width: width * devicePixelRatio, signal });
          signal.throwIfAborted();
          holder.current?.replaceChildren(canvas);
          setDrawn(true);
          setProblem(undefined);
        },
        (error) => setProblem(error instanceof Unreadable ? error.message : t("This page is damaged.")),
      ),
    [width],
  );
  useEffect(() => {
    if (!leaf) return;
    void search.runs(page).then(setRuns);
    leaf.links().then(setLinks, () => setLinks([]));
    return leaf.release;
  }, [leaf]);

  const aspect = leaf?.aspect ?? 1;
  return (
    <section
      class={volume.hasText || !drawn ? "book-sheet paper" : "book-sheet"}
      aria-label={t("Page {n}", { n: page + 1 })}
      aria-busy={!drawn && !problem}
      style={{
        left: `${frame.left}px`,
        top: `${frame.top + column.depthOf(page) * width}px`,
        width: `${width}px`,
        height: `${column.aspect(page) * width}px`,
      }}
    >
      <div ref={holder} class="book-print" />
      {problem ? <p class="problem">{problem}</p> : !drawn && <span class="spinner" />}
      {runs.length > 0 && <Wording page={page} aspect={aspect} runs={runs} search={search} />}
      {links.map(({ box: [left, top, across, down], page: target }, n) => (
        <button
          key={n}
          type="button"
          class="book-link"
          aria-label={t("Follow the link")}
          style={{
            left: percent(left),
            top: percent(top / aspect),
            width: percent(across),
            height: percent(down / aspect),
          }}
          onClick={async () => reading.turnTo(await target())}
        />
      ))}
    </section>
  );
}
