import { effect, signal } from "@preact/signals";
import { t } from "../../language";
import { withSentences } from "../../language/load";
import { maySend } from "../../predict/permit";
import type { Page } from "../../table/side";
import type { Table } from "../../table/table";
import { useLoaded } from "../../widgets/use-loaded";
import { Drafts } from "./drafts";
import { titleOf } from "./title";

/** The notebook: tabs of text, for everyone or for some seats. */
export function notebook(table: Table): void {
  const { replica, side } = table;
  const drafts = new Drafts(table);
  const chosen = signal<string | undefined>(undefined);
  drafts.on("moved", (from, to) => {
    if ((chosen.peek() ?? from) === from) chosen.value = to;
  });
  // What was refused in edit mode, or while notes were off, is saved once that is over.
  const writes = table.watch(() => maySend(table.sight, "saveTab"));
  const stop = effect(() => {
    if (writes.value) void drafts.save();
  });
  table.closed.addEventListener("abort", stop);
  // A phone may put a hidden page to sleep before its typist has paused.
  document.addEventListener("visibilitychange", () => drafts.save(), { signal: table.closed });
  const icon = { outline: "M6 3.5h13v17H6zM3.5 8H8M3.5 12H8M3.5 16H8M11.5 8.5H16M11.5 12H16" };

  function View() {
    const { value, error } = useLoaded(() => withSentences(() => import("./notes-tab")));
    if (error)
      return <p class="problem">{t("The notebook could not be loaded. Reload the page to try again.")}</p>;
    return value ? <value.NotesTab table={table} drafts={drafts} chosen={chosen} /> : null;
  }
  const inHeadset = (): Page => {
    const tabs = [...replica.records("notebook").values()];
    const tab = tabs.find(({ id }) => id === chosen.value) ?? tabs[0];
    if (!tab)
      return { title: t("Notes"), text: [t("There are no notes yet. Writing one needs a keyboard.")] };
    const step = (by: number) => () => {
      chosen.value = tabs.at((tabs.indexOf(tab) + by) % tabs.length)?.id;
    };
    const items = [
      { label: t("Previous note"), run: step(-1) },
      { label: t("Next note"), run: step(1) },
    ];
    return {
      id: tab.id,
      title: titleOf(tab),
      text: tab.text.split(/\n+/),
      items: tabs.length > 1 ? items : [],
    };
  };
  side.add({ name: t("Notes"), icon, order: 20, View, inHeadset });
  table.actions.add({
    name: t("Notebook"),
    group: t("Room"),
    icon,
    menu: "room",
    screenOnly: true,
    order: 5,
    run: () => side.open(t("Notes")),
  });
}
