import { useSignal } from "@preact/signals";
import { t } from "../language";
import { Icon } from "./icon";
import { toast } from "./toasts";

/** Pages on plain HTTP have no clipboard API, but may still copy a selection. */
function copySelection(text: string): boolean {
  const focused = document.activeElement;
  const field = document.createElement("textarea");
  field.className = "unseen";
  field.readOnly = true;
  field.value = text;
  // All that is outside a modal dialog is inert, and cannot be selected.
  (focused?.closest("dialog") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copySelection(text);
  }
}

export async function copyLink(link: string): Promise<void> {
  const copied = await copy(link);
  if (copied) toast({ text: t("Link copied.") });
  else
    toast({
      text: t("This browser would not copy. The link is {link}", { link }),
      tone: "warning",
      offers: [],
    });
}

/** A link to read or select, with a button that copies it. */
export function CopyField(props: { label: string; link: string; primary?: boolean }) {
  const outcome = useSignal<{ link: string; copied: boolean } | undefined>(undefined);
  const copied = outcome.value?.link === props.link ? outcome.value.copied : undefined;
  return (
    <div class="stack tight">
      <div class="row">
        <input
          class="input"
          readOnly
          aria-label={props.label}
          value={props.link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button
          type="button"
          class={props.primary ? "button primary" : "button"}
          aria-live="polite"
          onClick={async () => {
            outcome.value = { link: props.link, copied: await copy(props.link) };
          }}
        >
          <Icon shape={copied ? "check" : "copy"} />
          {copied ? t("Copied") : t("Copy")}
          <span class="unseen">{props.label}</span>
        </button>
      </div>
      {copied === false && (
        <p class="problem">{t("This browser would not copy. Select the link and copy it yourself.")}</p>
      )}
    </div>
  );
}
