// How the admin's rooms are chosen and worded.
import { locale, t } from "../../language";
import { ago } from "../../widgets/ago";
import type { ListedRoom } from "./api";

const DAY = 86_400_000;

/** In the units of the server's limits. */
export function sizeOf(bytes: number): string {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  const size = bytes / 1024 ** power;
  return `${size.toLocaleString(locale, { maximumFractionDigits: size < 10 ? 1 : 0, useGrouping: false })} ${units[power]}`;
}

export function lastUse(room: ListedRoom, expirySeconds: number, now = Date.now()): string {
  if (room.open) return t("In use");
  const used = Date.parse(room.used);
  const when = ago(used, now);
  if (room.kept || !expirySeconds) return t("Used {when}", { when });
  const days = Math.round((used + expirySeconds * 1000 - now) / DAY);
  return days > 1
    ? t("Used {when}, expires in {days} days", { when, days })
    : t("Used {when}, expires soon", { when });
}

export function matches(room: ListedRoom, search: string): boolean {
  const wanted = search.trim().toLowerCase();
  const has = (text = "") => text.toLowerCase().includes(wanted);
  return has(room.name) || has(room.member) || (wanted.length >= 6 && room.id.startsWith(wanted));
}
