import { t } from "../../language";
import type { SavedView } from "../../rooms/kept";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import { IconButton } from "../../widgets/icon";
import type { SavedViews } from "./saved";

function ViewsDialog({ views }: { views: SavedViews }) {
  const all = views.all.value;
  const rename = (view: SavedView, typed: string) =>
    views.keep(all.map((each) => (each === view ? { ...view, name: typed.trim() || view.name } : each)));
  return (
    <Dialog title={t("Saved views")}>
      <form
        class="stack tight"
        onSubmit={(event) => {
          event.preventDefault();
          closeDialog();
        }}
      >
        {all.map((view, n) => (
          <div key={`${n} of ${all.length}`} class="row">
            <input
              class="input grow"
              aria-label={t("Name of view {number}", { number: n + 1 })}
              maxLength={30}
              defaultValue={view.name}
              data-default={n === all.length - 1}
              onFocus={({ currentTarget }) => currentTarget.select()}
              onInput={({ currentTarget }) => rename(view, currentTarget.value)}
            />
            <IconButton
              shape="trash"
              label={t("Delete {name}", { name: view.name })}
              onClick={() => views.keep(all.filter((each) => each !== view))}
            />
          </div>
        ))}
        <div class="row">
          <p class="hint grow">{t("This browser keeps them for this room.")}</p>
          <button type="submit" class="button primary">
            {t("Done")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export const editViews = (views: SavedViews) => openDialog(<ViewsDialog views={views} />);
