import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../icon";

/** Takes a scene file from a chooser, or from a drop anywhere on the page. */
export function OpenFile({ busy, open }: { busy: boolean; open(file: File): void }) {
  const chooser = useRef<HTMLInputElement>(null);
  const dragging = useSignal(false);
  useEffect(() => {
    const watching = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop") =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          dragging.value = type === "dragover";
          const file = event.dataTransfer.files[0];
          if (type === "drop" && file) open(file);
        },
        { signal: watching.signal },
      );
    listen("dragover");
    listen("dragleave");
    listen("drop");
    return () => watching.abort();
  }, [open]);
  return (
    <>
      <button
        type="button"
        class={dragging.value ? "game open-file dragging" : "game open-file"}
        onClick={() => chooser.current?.click()}
      >
        {busy ? <span class="spinner" /> : <Icon shape="upload" />}
        <span class="game-name">Open a scene</span>
        <span class="hint">
          {dragging.value ? "Drop it anywhere." : "Choose a saved table, or drop its file here."}
        </span>
      </button>
      <input
        ref={chooser}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) open(file);
          currentTarget.value = "";
        }}
      />
    </>
  );
}
