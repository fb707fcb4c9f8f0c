import { t } from "../../language";
import type { Picked } from "../../rooms/importing/files";
import { askForm } from "../../widgets/questions";

/** Whether most lines of a text begin with a count. */
export function looksLikeList(text: string): boolean {
  const lines = text.split("\n").filter((line) => line.trim());
  return (
    lines.length > 1 && lines.filter((line) => /^\s*\d+\s*[x×]?\s/i.test(line)).length > lines.length / 2
  );
}

/** Asks for a decklist, and makes a file of it. */
export async function askDecklist(name: string, text = ""): Promise<Picked | undefined> {
  const answer = await askForm(
    t("Paste a decklist"),
    t("Make the deck"),
    <>
      <label class="field">
        <span>{t("Cards, a line for each")}</span>
        <textarea
          class="input"
          name="list"
          rows={9}
          required
          defaultValue={text}
          translate={false}
          placeholder={"4 Fire Bolt\n2x Hill Giant (M10)\n\nSideboard\n1 Shatter"}
        />
      </label>
      <label class="field">
        <span>{t("Name of the deck")}</span>
        <input class="input" name="name" required maxLength={80} defaultValue={name} />
      </label>
      <p class="hint">
        {t("A card looks like the one of its name on this table. If there is none, it shows its name.")}
      </p>
    </>,
  );
  if (!answer) return undefined;
  const path = `${String(answer.get("name")).replace(/[/\\]/g, "-").replace(/^\.+/, "")}.txt`;
  return { path, file: new File([String(answer.get("list"))], path) };
}
