import { t } from "../../language";

/** The status marks that the page offers, with their colours. A mark may have any other name too. */
export const MARKS: Record<string, { label: string; color: string }> = {
  Poisoned: { label: t("Poisoned"), color: "#7fd36a" },
  Stunned: { label: t("Stunned"), color: "#f2d648" },
  Prone: { label: t("Prone"), color: "#c9a27a" },
  Frightened: { label: t("Frightened"), color: "#c49cf7" },
  Burning: { label: t("Burning"), color: "#f79b3e" },
  Hidden: { label: t("Hidden", undefined, "a figure's mark"), color: "#a9b8c9" },
  Blessed: { label: t("Blessed"), color: "#8fd6f7" },
  Dead: { label: t("Dead"), color: "#f2685c" },
};

const usual = (mark: string) => (Object.hasOwn(MARKS, mark) ? MARKS[mark] : undefined);

export const markColor = (mark: string) => usual(mark)?.color ?? "#f4efe2";

/** The usual marks are stored in English, and each player reads them in their own language. */
export const markLabel = (mark: string) => usual(mark)?.label ?? mark;
