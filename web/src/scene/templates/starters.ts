// The templates to start from. Each is laid out for the columns that a sheet has.
import { t } from "../../language";
import { MAX_TEMPLATE_TINTS, type Template, type TemplateLayer } from "../../net";
import type { Face } from "./face";
import { iconOf } from "./icons";
import { assetOf, cellOf } from "./slots";
import { tintsFor } from "./tints";

/** The columns that get a place of their own. The rest are written above the text. */
interface Parts {
  cost?: string;
  kind?: string;
  flavour?: string;
  art: string;
  stats: string[];
}

const POKER: [number, number] = [63, 88];
const MOST_STATS = 3;
const [PAPER, WHITE, GOLD] = ["#f8f1df", "#fffdf5", "#e9bf5c"];

/** The values in a column, once each and in lower case. */
export function valuesIn(column: string, cards: Face[]): string[] {
  const values = new Set(cards.map((card) => cellOf(card, column).toLowerCase()));
  return [...values].filter((value) => value && value.length <= 60).sort();
}

/** Tints the cards by a column, with a colour for each of its values. */
export function tintedBy(column: string | undefined, cards: Face[]): Pick<Template, "tintBy" | "tints"> {
  const values = column ? valuesIn(column, cards).slice(0, MAX_TEMPLATE_TINTS) : [];
  return { tintBy: column, tints: column ? tintsFor(values) : undefined };
}

function partsOf(columns: string[], cards: Face[]): Parts {
  const called = (pattern: RegExp) => columns.find((column) => pattern.test(column));
  const isNumber = (column: string) => {
    const values = valuesIn(column, cards);
    return values.length > 0 && values.every((value) => /^[-+−]?(\d{1,3}|[x*?])$/.test(value));
  };
  const isArt = (column: string) =>
    cards.some((card) => /\./.test(cellOf(card, column)) && assetOf(card, cellOf(card, column)));
  const cost = called(/^(mana ?)?cost\b|^(price|mana|energy|kosten|coût|coste?)$/i);
  return {
    cost,
    kind:
      called(/^(card ?)?(type|kind|class|category|typ|tipo)$/i) ?? called(/^(faction|element|suit|school)$/i),
    flavour: called(/^(flavou?r|quote|lore)/i),
    art: (cards.some(({ image }) => image) ? undefined : columns.find(isArt)) ?? "face",
    stats: columns
      .filter((column) => column !== cost && column.length <= 24 && isNumber(column))
      .slice(0, MOST_STATS),
  };
}

const rulesText = ({ flavour }: Parts) => `[others]\n[text]${flavour ? `\n*[${flavour}]*` : ""}`;
const statText = (column: string) =>
  iconOf(column) ? `{${column.toLowerCase()}} [${column}]` : `${column} [${column}]`;

/** A layer for a column, if the sheet has it. */
const forColumn = (column: string | undefined, layer: Omit<TemplateLayer, "text">): TemplateLayer[] =>
  column ? [{ name: column, text: `[${column}]`, ...layer }] : [];

/** The numbers, side by side about the middle of the card. */
const statRow = ({ stats }: Parts, top: number, look: Omit<TemplateLayer, "box">): TemplateLayer[] =>
  stats.map((column, i) => ({
    name: column,
    box: [31.5 - 8.75 * stats.length + 17.5 * i + 0.75, top, 16, 7],
    text: statText(column),
    radius: 3.5,
    padding: 1.5,
    points: 11,
    bold: true,
    align: "center",
    ...look,
  }));

function classic(parts: Parts): TemplateLayer[] {
  const { cost, kind, art, stats } = parts;
  const edged = { border: "tint-dark", line: 0.45 };
  return [
    { name: "Border", box: [0, 0, 63, 88], fill: "#17161b" },
    { name: "Frame", box: [2.25, 2.25, 58.5, 83.5], fill: "tint", shading: "sheen", radius: 1.75 },
    { name: "Art", box: [4.5, 13.5, 54, 35], picture: art, radius: 1, ...edged },
    { name: "Paper", box: [4.5, 50, 54, stats.length ? 31 : 33.5], fill: PAPER, radius: 1, ...edged },
    {
      name: "Name",
      box: cost ? [14.5, 4.5, 44, 7.5] : [4.5, 4.5, 54, 7.5],
      fill: PAPER,
      radius: 1,
      ...edged,
      text: "[name]",
      font: "display",
      bold: true,
      points: 11.5,
      padding: 2,
    },
    ...forColumn(cost, {
      box: [4, 3, 9.25, 10],
      shape: "hexagon",
      fill: GOLD,
      shading: "sheen",
      ...edged,
      bold: true,
      points: 15,
      align: "center",
      padding: 0.75,
    }),
    ...forColumn(kind, {
      box: [13, 46.5, 37, 5.5],
      shape: "banner",
      fill: "tint-dark",
      border: GOLD,
      line: 0.3,
      color: WHITE,
      font: "display",
      bold: true,
      points: 8,
      align: "center",
      padding: 3,
    }),
    {
      name: "Text",
      box: [7, 53, 49, stats.length ? 23.5 : 28.5],
      text: rulesText(parts),
      font: "serif",
      points: 11,
      align: "center",
    },
    ...statRow(parts, 77.5, { fill: "tint-dark", border: GOLD, line: 0.3, color: WHITE }),
  ];
}

function showcase(parts: Parts): TemplateLayer[] {
  const { cost, kind, art, stats } = parts;
  return [
    { name: "Art", box: [0, 0, 63, 88], picture: art },
    { name: "Shade", box: [0, 36, 63, 52], fill: "#0d0e16e8", shading: "fade" },
    { name: "Edge", box: [2.25, 2.25, 58.5, 83.5], border: "#ffffff66", line: 0.25, radius: 2 },
    {
      name: "Name",
      box: [5.5, kind ? 47.5 : 51, 52, 8],
      text: "[name]",
      color: WHITE,
      bold: true,
      points: 16,
      anchor: "bottom",
    },
    ...forColumn(kind, {
      box: [5.5, 55.5, 52, 4],
      color: "tint-light",
      font: "display",
      bold: true,
      points: 8,
    }),
    { name: "Rule", box: [5.5, 60.25, 12, 1], fill: "tint", radius: 0.5 },
    {
      name: "Text",
      box: [5.5, 62.5, 52, 21],
      text: rulesText(parts),
      color: "#eceaf0",
      points: 10.5,
      anchor: "top",
    },
    ...forColumn(cost, {
      box: [4.5, 4.5, 11, 11],
      shape: "oval",
      fill: WHITE,
      color: "tint-dark",
      bold: true,
      points: 17,
      align: "center",
      padding: 1,
    }),
    ...statRow(parts, 0, { fill: "#0d0e16b8", color: WHITE }).map(
      (layer, i): TemplateLayer => ({
        ...layer,
        box: iconOf(stats[i]) ? [45.5, 4.5 + 8 * i, 13, 7] : [41.5, 4.5 + 8 * i, 17, 7],
      }),
    ),
  ];
}

function paper(parts: Parts): TemplateLayer[] {
  const { cost, kind, art, stats } = parts;
  return [
    { name: "Frame", box: [3, 3, 57, 82], border: "tint", line: 0.7, radius: 2.5 },
    { name: "Art", box: [20.5, 6.5, 22, 22], shape: "oval", picture: art, border: "tint", line: 0.7 },
    ...forColumn(cost, {
      box: [6, 6, 9, 10.5],
      shape: "shield",
      fill: "tint-light",
      border: "tint",
      color: "tint-dark",
      bold: true,
      points: 15,
      align: "center",
      padding: 0.75,
    }),
    {
      name: "Name",
      box: [6, 30, 51, 8.5],
      text: "[name]",
      color: "tint-dark",
      font: "serif",
      bold: true,
      points: 15,
      align: "center",
    },
    ...forColumn(kind, {
      box: [17.5, 39, 28, 4.75],
      fill: "tint-light",
      radius: 2.5,
      color: "tint-dark",
      bold: true,
      points: 7.5,
      align: "center",
      padding: 2,
    }),
    {
      name: "Text",
      box: [7, kind ? 45.5 : 40, 49, (stats.length ? 73.5 : 81) - (kind ? 45.5 : 40)],
      text: rulesText(parts),
      points: 11,
      align: "center",
    },
    ...statRow(parts, 75, { border: "tint", line: 0.35, color: "tint-dark" }),
  ];
}

export interface Starter {
  name: string;
  template: Template;
}

/** The three templates, for a sheet with these columns and these cards. */
export function startersFor(columns: string[], cards: Face[]): Starter[] {
  const usable = columns.filter((column) => column.length <= 60);
  const parts = partsOf(usable, cards);
  const colored = usable.find((column) => /^(colou?r|tint|faction|element|suit|school)$/i.test(column));
  const tinted = tintedBy(colored ?? parts.kind, cards);
  return Object.entries({ [t("Classic")]: classic, [t("Showcase")]: showcase, [t("Low ink")]: paper }).map(
    ([name, layersFor]) => ({
      name,
      template: { size: POKER, layers: layersFor(parts), ...tinted },
    }),
  );
}
