import { t } from "../../language";
import type { Table } from "../../table/table";
import { toast } from "../../widgets/toasts";
import { MOST_VIEWS, SavedViews } from "./saved";

/** Offers to save the view, and lists those saved in the table's menu. */
export function savedViews(table: Table): void {
  const views = new SavedViews(table);
  const edit = () =>
    table.load(
      t("The list of views"),
      () => import("./views-dialog"),
      ({ editViews }) => editViews(views),
    );
  const save = () => {
    const name = views.add();
    if (name)
      toast({
        text: t("Saved as “{name}”.", { name }),
        tone: "done",
        offers: [{ label: t("Rename"), run: edit }],
      });
    else
      toast({
        text: t("You can keep {most} views of a table. Delete one first.", { most: MOST_VIEWS }),
        tone: "warning",
        offers: [{ label: t("Edit views"), run: edit }],
      });
  };
  const inMenu = { group: t("View"), menu: "table", screenOnly: true } as const;
  table.actions.add(
    { ...inMenu, name: t("Save this view"), icon: "save", keys: ["Shift+C"], order: 72, run: save },
    { name: t("Go to the next saved view"), group: t("View"), keys: ["C"], run: () => views.next() },
    {
      ...inMenu,
      name: t("Edit views…"),
      icon: "pencil",
      order: 74,
      applies: () => views.all.peek().length > 0,
      run: edit,
    },
  );
  for (let n = 0; n < MOST_VIEWS; n++) {
    table.actions.add({
      ...inMenu,
      name: t("Saved view {number}", { number: n + 1 }),
      label: () => views.all.peek()[n].name,
      icon: "eye",
      order: 73,
      applies: () => n < views.all.peek().length,
      run: () => views.go(views.all.peek()[n]),
    });
  }
}
