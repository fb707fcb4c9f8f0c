import { locale, t } from "../language";
import { type Language, languageFor, languages } from "../language/languages";
import { closeDialog, Dialog, openDialog } from "./dialog";
import { Icon, type IconShape } from "./icon";
import { setPreference } from "./storage";
import { toast } from "./toasts";
import "./language-picker.css";

export const globe: IconShape = {
  outline: "M12 3a9 9 0 100 18 9 9 0 000-18zM3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
};

const shown = languageFor([locale]);

interface Props {
  /** Keeps what would be lost when the page reloads. */
  beforeReload?(): void;
}

function LanguageDialog({ beforeReload }: Props) {
  const choose = (language: Language) => {
    closeDialog();
    // Whoever chooses the browser's own language follows the browser again.
    const own = language === languageFor(navigator.languages);
    const kept = setPreference("language", own ? undefined : language.code);
    if (language === shown) return;
    if (!kept) {
      const text = t(
        "This browser does not let the page keep a choice. Change the browser's own language instead.",
      );
      return toast({ text, tone: "warning" });
    }
    beforeReload?.();
    location.reload();
  };
  return (
    <Dialog title={t("Language")}>
      <div class="languages stack tight">
        {languages.map((language) => (
          <button
            key={language.code}
            type="button"
            class="button"
            lang={language.tag}
            aria-pressed={language === shown}
            data-default={language === shown}
            onClick={() => choose(language)}
          >
            {language.name} <span class="hint grow">{language.note}</span>
            {language === shown && <Icon shape="check" />}
          </button>
        ))}
      </div>
      <p class="hint">
        {t("It changes only for you. The page reloads, and you keep any seat that you have.")}
      </p>
    </Dialog>
  );
}

export function openLanguages(props: Props = {}): void {
  openDialog(<LanguageDialog {...props} />);
}

/** Names the language in force, and leads to the others. */
export function LanguageButton(props: Props) {
  return (
    <button
      type="button"
      class="button quiet language-button"
      title={t("Language")}
      aria-haspopup="dialog"
      onClick={() => openLanguages(props)}
    >
      <Icon shape={globe} />
      {shown.name}
      {shown.note && <small> · {shown.note}</small>}
    </button>
  );
}
