import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../../language";
import { importFiles, showWhereabouts } from "../../rooms/importing";
import { picked, watchDrops } from "../../rooms/importing/files";
import { Icon, IconButton } from "../../widgets/icon";

/** Makes a room of files from a chooser, or from a drop anywhere on the page. */
export function OpenFile() {
  const chooser = useRef<HTMLInputElement>(null);
  const dragging = useSignal(false);
  useEffect(() => {
    const watching = new AbortController();
    const hovering = (over: boolean) => {
      dragging.value = over;
    };
    watchDrops({ hovering, dropped: (files) => importFiles(files) }, watching.signal);
    return () => watching.abort();
  }, []);
  return (
    <div class="open-file-place">
      <button
        type="button"
        class={dragging.value ? "game open-file dragging" : "game open-file"}
        onClick={() => chooser.current?.click()}
      >
        <Icon shape="upload" />
        <span class="game-name">{t("Bring your own game")}</span>
        <span class="hint">
          {dragging.value
            ? t("Drop it anywhere.")
            : t(
                "Choose or drop a Tabletop Simulator save, a spreadsheet, images, models, a saved table or a replay.",
              )}
        </span>
      </button>
      <IconButton shape="help" label={t("Where are my saves?")} onClick={showWhereabouts} />
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          void importFiles([...(currentTarget.files ?? [])].map(picked));
          currentTarget.value = "";
        }}
      />
    </div>
  );
}
