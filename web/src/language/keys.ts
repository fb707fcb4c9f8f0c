import { t } from ".";

const captions: Record<string, string> = {
  Ctrl: t("Ctrl", undefined, "key"),
  Shift: t("Shift", undefined, "key"),
  Space: t("Space", undefined, "key"),
  Enter: t("Enter", undefined, "key"),
  Delete: t("Delete", undefined, "key"),
  Escape: t("Escape", undefined, "key"),
};

/** Writes a key such as "Ctrl+Z" as the language's keyboards have it. */
export function keyCaption(key: string): string {
  return key
    .split("+")
    .map((part) => captions[part] ?? part)
    .join("+");
}
