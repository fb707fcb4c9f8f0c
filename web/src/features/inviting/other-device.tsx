import { t } from "../../language";
import { api, inviteOrigins, isLoopback, roomLink } from "../../rooms/api";
import { keptRoom, tabIdentity } from "../../rooms/kept";
import type { Table } from "../../table/table";
import { CopyField } from "../../widgets/clipboard";
import { Dialog } from "../../widgets/dialog";
import { messageOf } from "../../widgets/toasts";
import { useLoaded } from "../../widgets/use-loaded";
import { QrCode } from "./qr-code";

async function makeLink({ id, me }: Table): Promise<string> {
  const ownerToken = me.peek().role === "owner" ? keptRoom(id)?.ownerToken : undefined;
  const [server, { code }] = await Promise.all([
    api.server(),
    api.issuePass(id, tabIdentity(id)?.token ?? "", ownerToken),
  ]);
  return `${roomLink(id, inviteOrigins(server)[0])}#pass=${code}`;
}

/** Shows a link that lets this player go on elsewhere, with their seat and their hand. */
export function OtherDevice({ table }: { table: Table }) {
  const { value: link, error } = useLoaded(() => makeLink(table));
  return (
    <Dialog title={t("Move to another device")}>
      {error !== undefined && (
        <p class="problem" role="alert">
          {messageOf(error)}
        </p>
      )}
      {!link && error === undefined && <span class="spinner" />}
      {link && (
        <>
          <p class="hint">
            {t(
              "Scan the code or open the link there, and go on as {name}. It works once, within ten minutes, and whoever opens it gets your seat and your hand.",
              { name: table.me.value.name },
            )}
            {isLoopback(link) && ` ${t("This address works on this computer only.")}`}
          </p>
          <div class="pass-code">
            <QrCode text={link} />
          </div>
          <CopyField label={t("Link to your seat")} link={link} primary />
        </>
      )}
    </Dialog>
  );
}
