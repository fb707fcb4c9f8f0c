import { t } from "../../language";

/** What CodeMirror says itself, by its own keys. It puts its number in place of a `$`. */
export const phrases = {
  Find: t("Find"),
  Replace: t("Replace"),
  next: t("next", undefined, "search"),
  previous: t("previous", undefined, "search"),
  all: t("all", undefined, "search"),
  "match case": t("match case"),
  regexp: t("regexp"),
  "by word": t("by word"),
  replace: t("replace"),
  "replace all": t("replace all"),
  close: t("close"),
  "Go to line": t("Go to line"),
  go: t("go", undefined, "to a line"),
  "current match": t("current match"),
  "on line": t("on line"),
  "replaced $ matches": t("replaced {count} matches", { count: "$" }),
  "replaced match on line $": t("replaced match on line {line}", { line: "$" }),
  "Selection deleted": t("Selection deleted"),
};
