import { t } from "../language";
import type { Seat } from "../net";

/** Each seat's colour: light enough to carry dark text, and to show on felt. */
const colors: Record<Seat, string> = {
  white: "#f4f1e8",
  brown: "#c08a5a",
  red: "#f2685c",
  orange: "#f79b3e",
  yellow: "#f2d648",
  green: "#62cf6b",
  teal: "#3fcfc4",
  blue: "#62a5f7",
  purple: "#b78af5",
  pink: "#f78fc6",
  black: "#b4b9d6",
};

/** A spectator, who has no seat, is grey. */
export function seatColor(seat: Seat | undefined): string {
  return (seat && colors[seat]) ?? "#a9b3ad";
}

const names: Record<Seat, string> = {
  white: t("White"),
  brown: t("Brown"),
  red: t("Red"),
  orange: t("Orange"),
  yellow: t("Yellow"),
  green: t("Green"),
  teal: t("Teal"),
  blue: t("Blue"),
  purple: t("Purple"),
  pink: t("Pink"),
  black: t("Game master"),
};

export function seatName(seat: string): string {
  return names[seat as Seat] ?? seat;
}
