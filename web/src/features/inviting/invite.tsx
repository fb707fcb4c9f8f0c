import { useSignal } from "@preact/signals";
import { encode } from "uqr";
import { api, roomLink } from "../../rooms/api";
import { keptRoom } from "../../rooms/kept";
import type { Table } from "../../table/table";
import { CopyField } from "../../widgets/clipboard";
import { Dialog } from "../../widgets/dialog";
import { useLoaded } from "../../widgets/use-loaded";
import "./invite.css";

const isLoopback = (origin: string) =>
  /^(.*\.)?localhost$|^127\.[\d.]+$|^\[::1\]$/.test(new URL(origin).hostname);

function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 3 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="The link as a QR code"
      shape-rendering="crispEdges"
    >
      <path d={squares.join("")} />
    </svg>
  );
}

function describe(origin: string): string {
  if (isLoopback(origin)) return "This computer only";
  const { protocol, host } = new URL(origin);
  return protocol === "https:" ? `${host}, secure for headsets` : host;
}

export function Invite({ table }: { table: Table }) {
  const server = useLoaded(api.server);
  const chosen = useSignal<string | undefined>(undefined);
  const local = isLoopback(location.origin);
  const others = (server.value?.origins ?? []).filter(
    (origin) => origin !== location.origin && !isLoopback(origin),
  );
  // A link to localhost is of no use to a friend, and a headset needs this same address over HTTPS.
  const origins = local
    ? [...others, location.origin]
    : [location.origin, ...others.filter((origin) => new URL(origin).host === location.host)];
  const origin = chosen.value ?? origins[0];
  const link = roomLink(table.id, origin);
  const ownerToken = table.me.value.role === "owner" ? keptRoom(table.id)?.ownerToken : undefined;
  return (
    <Dialog title="Invite friends">
      <p class="hint">Anyone with this link can join. They need no account.</p>
      <CopyField label="Invite link" link={link} primary />
      <div class="invite-ways">
        <QrCode text={link} />
        <div class="stack tight">
          <p class="hint">Scan the code with a phone to join from there.</p>
          {origins.length > 1 && (
            <fieldset class="stack tight">
              <legend>Address</legend>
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
          {local && server.value && others.length === 0 && (
            <p class="hint">
              This link works on this computer only. To invite others, open Baize by an address that they can
              reach.
            </p>
          )}
        </div>
      </div>
      {ownerToken && (
        <details class="owner-link">
          <summary>Owner link</summary>
          <div class="stack tight">
            <p class="hint">
              Whoever has this link can edit, download and delete the room. Keep it to yourself.
            </p>
            <CopyField label="Owner link" link={`${link}#owner=${ownerToken}`} />
          </div>
        </details>
      )}
    </Dialog>
  );
}
