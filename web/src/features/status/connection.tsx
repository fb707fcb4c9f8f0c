import { type ReadonlySignal, signal } from "@preact/signals";
import { t } from "../../language";
import { tenths } from "../../language/tenths";
import type { ConnectionStats } from "../../net";
import type { Table } from "../../table/table";
import { Dialog, openDialog } from "../../widgets/dialog";
import { toast } from "../../widgets/toasts";
import "./connection.css";

type Reading = ConnectionStats & { connected: boolean };

const fallbackText = t(
  "WebRTC could not connect, so you are on a WebSocket. Everything works, but motion may stutter on a poor network.",
);

function bytes(count: number): string {
  return count < 1e6 ? `${tenths(count / 1e3)} kB` : `${tenths(count / 1e6)} MB`;
}

/** From 0 to 3. */
function strength({ connected, roundTrip, loss }: Reading): number {
  if (!connected) return 0;
  if (roundTrip > 300 || loss > 0.15) return 1;
  return roundTrip > 120 || loss > 0.03 ? 2 : 3;
}

function Details({ reading }: { reading: ReadonlySignal<Reading> }) {
  const { connected, transport, fallback, roundTrip, loss, delay, bytesIn, bytesOut } = reading.value;
  const figures = {
    [t("Transport")]: !connected ? t("None") : transport === "webrtc" ? "WebRTC" : "WebSocket",
    [t("Round trip")]: `${Math.round(roundTrip)} ms`,
    [t("Loss")]: `${tenths(100 * loss)}%`,
    [t("Smoothing")]: `${Math.round(delay)} ms`,
    [t("Received")]: bytes(bytesIn),
    [t("Sent")]: bytes(bytesOut),
  };
  return (
    <Dialog title={t("Connection")}>
      <dl class="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {fallback && (
        <p class="hint">
          {fallbackText} {t("Either your network blocks UDP, or the server's UDP port is closed.")}
        </p>
      )}
    </Dialog>
  );
}

/** The connection indicator, and the figures behind it. */
export function connection({ client, slots }: Table): void {
  const read = (): Reading => ({ ...client.stats, connected: client.state === "connected" });
  const reading = signal(read());
  let told = false;
  const update = () => {
    reading.value = read();
    if (told || !client.stats.fallback) return;
    told = true;
    toast({ text: fallbackText, tone: "warning" });
  };
  client.on("stats", update);
  client.on("state", update);
  update();

  slots.add(
    "bar",
    () => {
      const { connected, fallback, roundTrip } = reading.value;
      const bars = strength(reading.value);
      return (
        <button
          type="button"
          class="button connection"
          title={t("Connection")}
          onClick={() => openDialog(<Details reading={reading} />)}
        >
          <svg class={bars === 3 && !fallback ? "icon good" : "icon"} viewBox="0 0 20 20" aria-hidden="true">
            {[1, 2, 3].map((bar) => (
              <rect
                key={bar}
                x={bar * 5.5 - 3}
                y={16 - bar * 4.5}
                width="4"
                height={bar * 4.5}
                rx="1"
                opacity={bar <= bars ? 1 : 0.25}
              />
            ))}
          </svg>
          <span class="unseen">{t("Connection:")}</span>
          <span class="roomy">
            {connected ? `${fallback ? `${t("Fallback")} · ` : ""}${Math.round(roundTrip)} ms` : t("Offline")}
          </span>
        </button>
      );
    },
    10,
  );
}
