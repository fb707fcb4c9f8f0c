import { useSignal } from "@preact/signals";
import { t } from "../../language";
import { api, inviteOrigins, isLoopback, roomLink } from "../../rooms/api";
import type { Table } from "../../table/table";
import { CopyField } from "../../widgets/clipboard";
import { Dialog } from "../../widgets/dialog";
import { useLoaded } from "../../widgets/use-loaded";
import { OwnerLink } from "./owner-link";
import { QrCode } from "./qr-code";
import "./invite.css";

function describe(origin: string): string {
  if (isLoopback(origin)) return t("This computer only");
  const { protocol, host } = new URL(origin);
  return protocol === "https:"
    ? t("{host}, secure for headsets", { host })
    : t("{host}, not encrypted", { host });
}

export function Invite({ table }: { table: Table }) {
  const server = useLoaded(api.server);
  const chosen = useSignal<string | undefined>(undefined);
  const origins = inviteOrigins(server.value);
  const origin = chosen.value ?? origins[0];
  const link = roomLink(table.id, origin);
  // The address of this page may be the wrong one to pass on.
  if (!server.value && !server.error)
    return (
      <Dialog title={t("Invite friends")}>
        <span class="spinner" />
      </Dialog>
    );
  return (
    <Dialog title={t("Invite friends")}>
      <p class="hint">
        {table.settings.value.closed
          ? t("The room is closed. Anyone with this link can knock, and an owner lets them in.")
          : t("Anyone with this link can join. They need no account.")}
      </p>
      <CopyField label={t("Invite link")} link={link} primary />
      <div class="invite-ways">
        <QrCode text={link} />
        <div class="stack tight">
          <p class="hint">{t("Scan the code with a phone to join from there.")}</p>
          {origins.length > 1 && (
            <fieldset class="stack tight">
              <legend>{t("Address")}</legend>
              {origins.map((each) => (
                <label key={each} class="row">
                  <input
                    type="radio"
                    name="origin"
                    checked={each === origin}
                    onChange={() => {
                      chosen.value = each;
                    }}
                  />
                  {describe(each)}
                </label>
              ))}
            </fieldset>
          )}
          {server.value && origins.every(isLoopback) && (
            <p class="hint">
              {t(
                "This link works on this computer only. To invite others, open Baize by an address that they can reach.",
              )}
            </p>
          )}
        </div>
      </div>
      <OwnerLink table={table} link={link} />
    </Dialog>
  );
}
