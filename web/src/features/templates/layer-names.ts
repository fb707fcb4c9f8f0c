import { t } from "../../language";

const usual = new Map([
  ["Art", t("Art", undefined, "a layer")],
  ["Border", t("Border")],
  ["Edge", t("Edge", undefined, "a layer")],
  ["Frame", t("Frame", undefined, "a layer")],
  ["Name", t("Name")],
  ["Number", t("Number")],
  ["Paper", t("Paper")],
  ["Picture", t("Picture")],
  ["Rule", t("Rule", undefined, "a layer, which is a short line")],
  ["Shade", t("Shade", undefined, "a layer")],
  ["Shape", t("Shape")],
  ["Text", t("Text")],
]);

/** The names that the designer gives to layers are stored in English, and read in each player's language. */
export const layerLabel = (name: string) => usual.get(name) ?? name;
