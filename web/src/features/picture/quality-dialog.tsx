import { t } from "../../language";
import { LEVELS, type Level, type Quality } from "../../scene/quality";
import { Dialog } from "../../widgets/dialog";
import { setPreference } from "../../widgets/storage";
import "./quality-dialog.css";

const words: Record<Level, [name: string, effect: string]> = {
  full: [t("Full", undefined, "picture quality"), t("Always sharp, with fine shadows.")],
  medium: [t("Medium", undefined, "picture quality"), t("Softer while something moves.")],
  low: [t("Low", undefined, "picture quality"), t("Coarse while something moves. It spares a battery.")],
};

export function QualityDialog({ quality }: { quality: Quality }) {
  const automatic = t("Lowers it if this device falls behind. Now: {level}.", {
    level: words[quality.automatic.value][0],
  });
  const choose = (level: Level | undefined) => {
    quality.chosen.value = level;
    setPreference("quality", level);
  };
  return (
    <Dialog title={t("Picture quality")}>
      <div class="qualities" role="radiogroup" aria-label={t("Picture quality")}>
        {[undefined, ...LEVELS].map((level) => {
          const [name, effect] = level ? words[level] : [t("Automatic"), automatic];
          return (
            <label key={name} class="row">
              <input
                type="radio"
                name="quality"
                checked={quality.chosen.value === level}
                data-default={quality.chosen.value === level}
                onChange={() => choose(level)}
              />
              <span class="grow">
                <strong>{name}</strong> <span class="hint">{effect}</span>
              </span>
            </label>
          );
        })}
      </div>
    </Dialog>
  );
}
