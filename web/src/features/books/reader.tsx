import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../../language";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import { useLoaded } from "../../widgets/use-loaded";
import { PlaceBar, SearchBar } from "./bars";
import { Pages } from "./pages";
import type { Reading } from "./reading";
import { Search } from "./search";
import type { Shelf } from "./shelf";
import { Viewport } from "./viewport";
import type { Unreadable, Volume } from "./volume";
import "./reader.css";

function Name({ shelf }: { shelf: Shelf }) {
  const [titles, current] = [shelf.titles.value, shelf.current.value];
  if (titles.length < 2) return <h2 class="grow clip">{current?.name}</h2>;
  return (
    <select
      class="input grow"
      aria-label={t("Book")}
      value={current?.key}
      onChange={(event) => shelf.choose(event.currentTarget.value)}
    >
      {titles.map(({ key, name }) => (
        <option key={key} value={key}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Toggle(props: { label: string; outline: string; on: boolean; set(on: boolean): void }) {
  const { label, outline, on, set } = props;
  return (
    <button
      type="button"
      class="button quiet"
      title={label}
      aria-label={label}
      aria-expanded={on}
      onClick={() => set(!on)}
    >
      <Icon shape={{ outline }} />
      <span class="book-wide">{label}</span>
    </button>
  );
}

function Trouble({ reading, problem }: { reading: Reading; problem: Unreadable }) {
  const { message, remedy } = problem;
  return (
    <form
      class="book-notice stack"
      onSubmit={(event) => {
        event.preventDefault();
        void reading.open(new FormData(event.currentTarget).get("password")?.toString());
      }}
    >
      <p class="row" role="alert">
        <Icon shape={remedy === "password" ? "lock" : "alert"} /> {message}
      </p>
      {remedy === "password" && (
        <input
          class="input"
          name="password"
          type="password"
          aria-label={t("Password")}
          placeholder={t("Password")}
          autocomplete="off"
          maxLength={127}
          required
        />
      )}
      {remedy && (
        <button type="submit" class="button primary">
          {remedy === "password" ? t("Open") : t("Try again")}
        </button>
      )}
    </form>
  );
}

function OpenBook({
  table,
  name,
  reading,
  volume,
}: {
  table: Table;
  name: VNode;
  reading: Reading;
  volume: Volume;
}) {
  const parts = useMemo(
    () => ({ reading, volume, viewport: new Viewport(reading, volume.pages), search: new Search(volume) }),
    [],
  );
  const contents = useLoaded(volume.contents).value ?? [];
  const [searching, setSearching] = useState(false);
  const [listing, setListing] = useState(false);
  const scroller = useRef<HTMLElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const focusPages = () => scroller.current?.focus({ preventScroll: true });
  useEffect(focusPages, [table.side.requests.value]);

  const findKey = (event: KeyboardEvent) => {
    if (!volume.hasText || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "f") return;
    event.preventDefault();
    setSearching(true);
    field.current?.select();
  };
  const endSearch = () => {
    setSearching(false);
    focusPages();
  };
  return (
    <section class="book" aria-label={t("Reader")} data-keys onKeyDown={findKey}>
      <div class="book-head row">
        {name}
        {contents.length > 0 && (
          <Toggle
            label={t("Contents")}
            outline="M9 7h11M9 12h11M9 17h11M4.5 7v.1M4.5 12v.1M4.5 17v.1"
            on={listing}
            set={setListing}
          />
        )}
        {volume.hasText && (
          <Toggle
            label={t("Search")}
            outline="M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20"
            on={searching}
            set={setSearching}
          />
        )}
      </div>
      {searching && <SearchBar {...parts} field={field} close={endSearch} />}
      <div class="book-body">
        <Pages {...parts} scroller={scroller} />
        <PlaceBar {...parts} />
        {listing && (
          <nav class="book-contents" aria-label={t("Contents")}>
            {contents.map(({ title, depth, page }, n) => (
              <button
                key={n}
                type="button"
                class={depth > 0 ? "clip hint" : "clip"}
                style={{ paddingLeft: `${depth + 1}rem` }}
                onClick={async () => {
                  setListing(false);
                  focusPages();
                  reading.turnTo(await page());
                }}
              >
                {title}
              </button>
            ))}
          </nav>
        )}
      </div>
    </section>
  );
}

export function Reader({ table, shelf, reading }: { table: Table; shelf: Shelf; reading: Reading }) {
  const { volume, problem } = reading.state.value;
  const name = <Name shelf={shelf} />;
  if (volume) return <OpenBook table={table} name={name} reading={reading} volume={volume} />;
  return (
    <section class="book" aria-label={t("Reader")} data-keys>
      <div class="book-head row">{name}</div>
      {problem ? (
        <Trouble reading={reading} problem={problem} />
      ) : (
        <p class="book-notice row hint">
          <span class="spinner" /> {t("Opening…")}
        </p>
      )}
    </section>
  );
}
