import { t } from "../../language";

export const EDITOR_TAB = t("Scripts");

/** Whose script is meant. With none of these, it is the table's. */
export interface Address {
  piece?: string;
  zone?: string;
  guid?: string;
}

export type Language = "script" | "ui";

/** What the editor is asked to show. */
export interface Wanted {
  script: Address;
  language?: Language;
  line?: number;
}
