import { t } from "../../language";

/** The host stores an empty title as this, in English. */
const untitled = "Untitled";

export const titleOf = ({ title }: { title: string }) =>
  title && title !== untitled ? title : t("Untitled");
