import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { locale, t } from "../../language";
import { IconButton } from "../../widgets/icon";
import type { Search } from "./search";
import type { Parts } from "./sheet";

/** Milliseconds after the last key that a search starts by itself. */
const TYPING = 350;
export const ZOOM_STEP = 1.25;

/** The page's number and the zoom. */
export function PlaceBar({ reading, volume, viewport }: Parts) {
  const page = reading.page.value;
  return (
    <div class="book-place panel">
      {volume.pages > 1 && (
        <>
          <IconButton
            shape={{ outline: "M14.5 6l-6 6 6 6" }}
            label={t("Previous page")}
            onClick={() => reading.turnTo(page - 1)}
          />
          <input
            class="input"
            aria-label={t("Page")}
            inputMode="numeric"
            maxLength={4}
            value={page + 1}
            onFocus={({ currentTarget }) => currentTarget.select()}
            onChange={({ currentTarget }) => {
              reading.turnTo(Number.parseInt(currentTarget.value, 10) - 1);
              currentTarget.value = String(reading.page.peek() + 1);
            }}
          />
          <span class="hint">/ {volume.pages}</span>
          <IconButton
            shape={{ outline: "M9.5 6l6 6-6 6" }}
            label={t("Next page")}
            onClick={() => reading.turnTo(page + 1)}
          />
          <hr />
        </>
      )}
      <IconButton
        shape={{ outline: "M5 12h14" }}
        label={t("Zoom out")}
        onClick={() => viewport.zoomBy(1 / ZOOM_STEP)}
      />
      <button
        type="button"
        class="button quiet book-fit"
        title={t("Fit the width, or the whole page")}
        onClick={() => viewport.fit()}
      >
        {viewport.zoom.value.toLocaleString(locale, { style: "percent", useGrouping: false })}
      </button>
      <IconButton shape="plus" label={t("Zoom in")} onClick={() => viewport.zoomBy(ZOOM_STEP)} />
    </div>
  );
}

function outcome({ phrase, hits, current, progress }: Search): string {
  if (!phrase.value) return "";
  if (!current.value)
    return { searching: t("Searching…"), noText: t("No text to search"), done: t("Not found"), tooMany: "" }[
      progress.value
    ];
  const place = { n: hits.value.indexOf(current.value) + 1, count: hits.value.length };
  return progress.value === "done" ? t("{n} of {count}", place) : t("{n} of {count}+", place);
}

export function SearchBar({
  reading,
  search,
  field,
  close,
}: Parts & { field: RefObject<HTMLInputElement | null>; close(): void }) {
  const timer = useRef(0);
  const find = (phrase: string) => {
    clearTimeout(timer.current);
    void search.find(phrase, reading.page.peek());
  };
  useEffect(() => {
    field.current?.focus();
    return () => find("");
  }, []);
  return (
    <search class="book-search row">
      <input
        ref={field}
        class="input grow"
        type="search"
        aria-label={t("Words to find")}
        placeholder={t("Words to find")}
        maxLength={200}
        enterKeyHint="search"
        onInput={({ currentTarget: { value } }) => {
          clearTimeout(timer.current);
          timer.current = window.setTimeout(() => find(value.length > 1 ? value : ""), TYPING);
        }}
        onKeyDown={(event) => {
          const { value } = event.currentTarget;
          if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
          event.preventDefault();
          if (event.key === "Escape") return close();
          clearTimeout(timer.current);
          if (value === search.phrase.peek()) search.step(event.shiftKey ? -1 : 1);
          else find(value);
        }}
      />
      <span class="hint" role="status" aria-label={t("Matches")}>
        {outcome(search)}
      </span>
      <IconButton
        shape={{ outline: "M6 14.5l6-6 6 6" }}
        label={t("Previous match")}
        onClick={() => search.step(-1)}
      />
      <IconButton
        shape={{ outline: "M6 9.5l6 6 6-6" }}
        label={t("Next match")}
        onClick={() => search.step(1)}
      />
    </search>
  );
}
