import { locale, t } from "../language";
import type { View } from "../net";
import type { Prefab } from "../scene/looks";

type Catalog = ReadonlyMap<string, Prefab>;

const figure = (value: number) => value.toLocaleString(locale, { maximumSignificantDigits: 15 });

function worth({ value = 0, count = 1 }: View, { kind }: Pick<Prefab, "kind">): number {
  return kind === "chip" ? value * count : value;
}

const counted = {
  piece: (count: number) => t("{count|# piece|# pieces}", { count }),
  tile: (count: number) => t("{count|# tile|# tiles}", { count }),
  card: (count: number) => t("{count|# card|# cards}", { count }),
};

/** The word for one of what a deck, a stack or a bag holds. */
export function nounIn({ prefab }: View, catalog: Catalog): keyof typeof counted {
  const { kind, tile } = catalog.get(prefab) ?? {};
  return kind === "bag" ? "piece" : tile ? "tile" : "card";
}

/** What a piece holds or shows, in a few words. It is empty for a piece with nothing to tell. */
export function describe(piece: View, catalog: Catalog): string {
  const { count, value, infinite } = piece;
  const kind = catalog.get(piece.prefab)?.kind;
  switch (kind) {
    case "deck":
      return count ? counted[nounIn(piece, catalog)](count) : t("Empty");
    case "bag":
      return !count ? t("Empty") : infinite ? t("Never runs out") : counted[nounIn(piece, catalog)](count);
    case "chip":
      if (value === undefined) return t("{count|# chip|# chips}", { count: count ?? 1 });
      return `${count && count > 1 ? `${count} × ${figure(value)} = ` : ""}${figure(worth(piece, { kind }))}`;
    case "counter":
      return figure(value ?? 0);
    case "die":
      return value === undefined ? (piece.face ?? "") : figure(value);
    default:
      return "";
  }
}

/** What a piece's author says of it, and what a card says if that is not a picture. */
export function descriptionOf({ metadata, text, image, prefab }: View, catalog: Catalog): string {
  if (typeof metadata?.description === "string") return metadata.description;
  return catalog.get(prefab)?.kind === "card" && !image ? (text ?? "") : "";
}

/** What the chips among some pieces are worth, and what the dice add up to once all lie still. */
export function totals(pieces: View[], catalog: Catalog): string {
  const sums = (["chip", "die"] as const).flatMap((kind) => {
    const those = pieces.filter(({ prefab }) => catalog.get(prefab)?.kind === kind);
    const unread = those.filter(({ value }) => value === undefined).length;
    const rolling = kind === "die" && those.some(({ value, face }) => (value ?? face) === undefined);
    if (unread === those.length || rolling) return [];
    const sum = figure(those.reduce((total, piece) => total + worth(piece, { kind }), 0));
    return kind === "chip"
      ? t("{sum} in chips", { sum })
      : t("{sum} on {count|# die|# dice}", { sum, count: those.length });
  });
  return sums.join(", ");
}
