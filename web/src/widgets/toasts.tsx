import { signal } from "@preact/signals";
import { t } from "../language";
import { Icon, IconButton } from "./icon";
import "./toasts.css";

export interface Toast {
  text: string;
  tone?: "done" | "warning";
  /** A toast that offers something stays longer. */
  offers?: { label: string; run(): void }[];
  /** It tells of a change of table, of which the link may bring word only later. */
  outlastsTable?: boolean;
}

const mostShown = 3;
/** The toasts on screen, oldest first. */
export const toasts = signal<readonly Toast[]>([]);

function dismiss(gone: Toast): void {
  toasts.value = toasts.value.filter((shown) => shown !== gone);
}

export function clearToasts(): void {
  toasts.value = toasts.value.filter((shown) => shown.outlastsTable);
}

/** Shows a passing message. One with the same text replaces the earlier. */
export function toast(added: Toast): void {
  toasts.value = [...toasts.value.filter((shown) => shown.text !== added.text), added].slice(-mostShown);
  setTimeout(() => dismiss(added), added.offers ? 20_000 : 3000 + 50 * added.text.length);
}

/** The sentence to show for something that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toastError(error: unknown): void {
  toast({ text: messageOf(error), tone: "warning" });
}

export function Toasts() {
  return (
    <div class="toasts" role="status" aria-label={t("Messages")}>
      {toasts.value.map((shown) => (
        <div key={shown.text} class={`toast panel ${shown.tone ?? "done"}`}>
          <Icon shape={shown.tone === "warning" ? "alert" : "check"} />
          <p class="grow">{shown.text}</p>
          {shown.offers && (
            <div class="row">
              {shown.offers.map(({ label, run }) => (
                <button
                  key={label}
                  type="button"
                  class="button"
                  onClick={() => {
                    dismiss(shown);
                    run();
                  }}
                >
                  {label}
                </button>
              ))}
              <IconButton shape="close" label={t("Dismiss")} onClick={() => dismiss(shown)} />
            </div>
          )}
        </div>
      ))}
    </div>
  );
}
