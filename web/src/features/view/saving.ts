import type { Table } from "../../table/table";
import { toast } from "../../widgets/toasts";
import { MOST_VIEWS, SavedViews } from "./saved";

/** Offers to save the view, and lists those saved in the table's menu. */
export function savedViews(table: Table): void {
  const views = new SavedViews(table);
  const edit = () =>
    table.load(
      "The list of views",
      () => import("./views-dialog"),
      ({ editViews }) => editViews(views),
    );
  const save = () => {
    const name = views.add();
    if (name) toast({ text: `Saved as “${name}”.`, tone: "done", offers: [{ label: "Rename", run: edit }] });
    else
      toast({
        text: `You can keep ${MOST_VIEWS} views of a table. Delete one first.`,
        tone: "warning",
        offers: [{ label: "Edit views", run: edit }],
      });
  };
  const inMenu = { group: "View", menu: "table", screenOnly: true } as const;
  table.actions.add(
    { ...inMenu, name: "Save this view", icon: "save", keys: ["Shift+C"], order: 72, run: save },
    { name: "Go to the next saved view", group: "View", keys: ["C"], run: () => views.next() },
    {
      ...inMenu,
      name: "Edit views…",
      icon: "pencil",
      order: 74,
      applies: () => views.all.peek().length > 0,
      run: edit,
    },
  );
  for (let n = 0; n < MOST_VIEWS; n++) {
    table.actions.add({
      ...inMenu,
      name: `Saved view ${n + 1}`,
      label: () => views.all.peek()[n].name,
      icon: "eye",
      order: 73,
      applies: () => n < views.all.peek().length,
      run: () => views.go(views.all.peek()[n]),
    });
  }
}
