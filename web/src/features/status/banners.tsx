import { signal } from "@preact/signals";
import { t } from "../../language";
import { keepRoom, keptRoom } from "../../rooms/kept";
import type { Table } from "../../table/table";
import { Dialog, openDialog } from "../../widgets/dialog";
import { Icon } from "../../widgets/icon";
import "./banners.css";

function ToolPrompt({ table }: { table: Table }) {
  const { tool } = table.pointer;
  if (!tool.value) return null;
  if (tool.value.Bar) return <tool.value.Bar />;
  return (
    <p class="banner panel row" role="status">
      {tool.value.prompt}
      <button
        type="button"
        class="button quiet"
        onClick={() => {
          tool.value = undefined;
        }}
      >
        {t("Cancel")}
      </button>
    </p>
  );
}

function EditMode({ table }: { table: Table }) {
  if (!table.settings.value.editMode) return null;
  const owner = table.me.value.role === "owner";
  return (
    <p class="banner panel row" role="status">
      <Icon shape="pencil" />
      {owner ? t("Edit mode: physics is frozen") : t("An owner is editing the table")}
      {owner && (
        <button
          type="button"
          class="button quiet"
          onClick={() => table.send({ type: "editMode", on: false })}
        >
          {t("Done")}
        </button>
      )}
    </p>
  );
}

function showLoadWarnings(id: string): void {
  const warnings = keptRoom(id)?.warnings ?? [];
  if (warnings.length === 0) return;
  keepRoom(id, { warnings: undefined });
  openDialog(
    <Dialog title={t("Check the scene’s file")}>
      <p class="hint">{t("The table is set, with these differences from the file.")}</p>
      <ul class="load-warnings stack tight">
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </Dialog>,
  );
}

/** Says when the table is not in its usual state. */
export function banners(table: Table): void {
  const reconnecting = signal(false);
  table.client.on("state", (state) => {
    reconnecting.value = state === "reconnecting";
  });
  table.slots.add("banner", () =>
    reconnecting.value ? (
      <p class="banner panel row" role="alert">
        <span class="spinner" />{" "}
        {table.me.value.seat ? t("Reconnecting… Your seat is kept.") : t("Reconnecting…")}
      </p>
    ) : null,
  );
  table.slots.add("banner", EditMode);
  table.slots.add("banner", ToolPrompt);
  showLoadWarnings(table.id);
}
