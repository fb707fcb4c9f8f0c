import { useSignal } from "@preact/signals";
import { t } from "../../language";
import { api } from "../../rooms/api";
import { keepRoom, keptRoom, tabIdentity } from "../../rooms/kept";
import type { Table } from "../../table/table";
import { CopyField } from "../../widgets/clipboard";
import { confirmDanger } from "../../widgets/dialog";
import { messageOf } from "../../widgets/toasts";

const effect = t("The old link stops working at once, and you are left as the only owner.");

/** Shows the owner link to an owner who has it, and replaces it. `link` is the room's. */
export function OwnerLink({ table, link }: { table: Table; link: string }) {
  const { id, client } = table;
  const outcome = useSignal<{ text: string; failed?: boolean } | undefined>(undefined);
  const ownerToken = keptRoom(id)?.ownerToken;
  const said = outcome.value;
  if (!ownerToken || table.me.value.role !== "owner") return null;
  const replace = async () => {
    if (!(await confirmDanger(t("Replace the owner link?"), effect, t("Replace the link")))) return;
    try {
      const fresh = await api.replaceOwnerLink({ id, ownerToken }, tabIdentity(id)?.token);
      keepRoom(id, { ownerToken: fresh.ownerToken });
      client.useOwnerToken(fresh.ownerToken);
      outcome.value = { text: t("This is the new link. Keep a copy of it.") };
    } catch (error) {
      outcome.value = { text: messageOf(error), failed: true };
    }
  };
  return (
    <details class="owner-link">
      <summary>{t("Owner link")}</summary>
      <div class="stack tight">
        <p class="hint">
          {t("Whoever has this link can edit, download and delete the room. Keep it to yourself.")}
        </p>
        <CopyField label={t("Owner link")} link={`${link}#owner=${ownerToken}`} />
        {said && (
          <p class={said.failed ? "problem" : "hint"} role="alert">
            {said.text}
          </p>
        )}
        <button type="button" class="button" onClick={replace}>
          {t("Replace the owner link…")}
        </button>
      </div>
    </details>
  );
}
