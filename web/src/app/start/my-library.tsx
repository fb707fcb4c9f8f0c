import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../../language";
import { allEntries } from "../../rooms/library/entries";
import { Shelf } from "../../rooms/library/shelf";
import { useLoaded } from "../../widgets/use-loaded";

const firstShown = 4;

/** The games and saves of the rooms that this browser owns. Their owner tokens are `checked` on the way. */
export function MyLibrary({ rooms, checked }: { rooms: number; checked(): void }) {
  const { value: entries = [], reload } = useLoaded(() => allEntries().finally(checked));
  const showsAll = useSignal(false);
  const counted = useSignal(rooms);
  useEffect(() => {
    if (counted.value !== rooms) void reload();
    counted.value = rooms;
  }, [rooms]);
  if (entries.length === 0) return null;
  const likely = entries.filter(({ save }) => save?.automatic !== "reset");
  const shown = showsAll.value ? entries : (likely.length > 0 ? likely : entries).slice(0, firstShown);
  return (
    <section class="stack" aria-labelledby="my-library">
      <div class="row">
        <div class="grow">
          <h2 id="my-library">{t("My library")}</h2>
          <p class="hint">{t("Each opens as a new room.")}</p>
        </div>
        {shown.length < entries.length && (
          <button
            type="button"
            class="button quiet"
            onClick={() => {
              showsAll.value = true;
            }}
          >
            {t("Show all {count}", { count: entries.length })}
          </button>
        )}
      </div>
      <Shelf entries={shown} namesRooms deleted={reload} />
    </section>
  );
}
