import { useMemo } from "preact/hooks";
import { matches, type Span } from "./matching";
import type { Search } from "./search";
import type { Run } from "./volume";

/** Units to a page's width. Browsers will not lay out type that is a fraction of a unit high. */
const UNITS = 1000;

const ruler = document.createElement("canvas").getContext("2d");

const placing = ({ x, y, angle }: Run) => `translate(${x * UNITS} ${y * UNITS}) rotate(${angle})`;

/** A PDF tells only the length of a whole run, so a like font says where in it a letter is. */
function Mark({ run, span, current }: { run: Run; span: Span; current: boolean }) {
  if (!ruler) return null;
  ruler.font = `100px ${run.family}`;
  const upTo = (end: number) => ruler.measureText(run.text.slice(0, end)).width;
  const scale = (run.length * UNITS) / (upTo(run.text.length) || 1);
  const size = run.size * UNITS;
  return (
    <rect
      class={current ? "book-mark current" : "book-mark"}
      transform={placing(run)}
      x={upTo(span.from) * scale - 1}
      y={-0.9 * size}
      width={(upTo(span.to) - upTo(span.from)) * scale + 2}
      height={1.18 * size}
      rx={2}
    />
  );
}

/** A page's words, clear, over its picture: to select, to hear read, and to mark what a search finds. */
export function Wording(props: { page: number; aspect: number; runs: Run[]; search: Search }) {
  const { page, aspect, runs, search } = props;
  const [phrase, current] = [search.phrase.value, search.current.value];
  const found = useMemo(() => matches(runs, phrase), [runs, phrase]);
  const words = useMemo(
    () =>
      runs.map((run, n) =>
        run.text ? (
          <text
            key={n}
            transform={placing(run)}
            font-size={run.size * UNITS}
            font-family={run.family}
            textLength={Math.abs(run.length) * UNITS}
            lengthAdjust="spacingAndGlyphs"
          >
            {run.text}
          </text>
        ) : null,
      ),
    [runs],
  );
  return (
    <svg class="book-words" role="none" viewBox={`0 0 ${UNITS} ${UNITS * aspect}`} preserveAspectRatio="none">
      {found.map((spans, nth) =>
        spans.map((span) => (
          <Mark
            key={`${nth} ${span.run}`}
            run={runs[span.run]}
            span={span}
            current={current?.page === page && current.nth === nth}
          />
        )),
      )}
      {words}
    </svg>
  );
}
