import { signal } from "@preact/signals";
import { t } from "../../language";
import type { LogLine, Span } from "../../net";
import { scriptMessageOf } from "../../table/script-message";
import type { Table } from "../../table/table";
import { plainText, RichText } from "../../widgets/rich-text";
import { toast } from "../../widgets/toasts";
import "./broadcasts.css";

const mostShown = 4;
/** Scripts greet their first player before that page has drawn its table. Such a line is news for so many milliseconds. */
const stillNews = 15_000;

/** Shows each of a script's broadcasts over the table for a moment. The log keeps them. */
export function broadcasts({ client, replica, slots, stage }: Table): void {
  const shown = signal<{ n: number; spans: Span[] }[]>([]);
  const show = (line: LogLine) => {
    const message = scriptMessageOf(line);
    const text = plainText(message?.spans);
    if (!message?.broadcast || text.trim() === "") return;
    if (stage.renderer.xr.isPresenting) return toast({ text });
    const added = { n: line.n, spans: message.spans };
    shown.value = [...shown.value, added].slice(-mostShown);
    const dismiss = () => {
      shown.value = shown.value.filter((other) => other !== added);
    };
    setTimeout(dismiss, Math.min(10_000, 3000 + 40 * text.length));
  };
  replica.on("log", show);
  for (const line of replica.log) if (client.time() - line.time < stillNews) show(line);
  slots.add("overlay", () => (
    <div class="broadcasts" role="status" aria-label={t("Broadcasts")}>
      {shown.value.map(({ n, spans }) => (
        <p key={n} class="panel">
          <RichText spans={spans} />
        </p>
      ))}
    </div>
  ));
}
