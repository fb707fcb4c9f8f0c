// Fills a layer's slots, such as [Cost], with one card's values.
import { MAX_TEXT_LENGTH, type Template } from "../../net";
import type { Face } from "./face";

/** A heading may have brackets of its own, as "Cost [gold]" does. */
const SLOT = /\[((?:[^[\]]|\[[^[\]]*\])+)\]/g;

/** The slots that every card has. `others` has the columns that the template shows nowhere else. */
export const OWN_SLOTS = ["name", "text", "others"];

export const slotsIn = (text = "") => [...text.matchAll(SLOT)].map(([, name]) => name.toLowerCase());

/** A card's value in a column, whatever the case of its heading. */
export function cellOf({ fields }: Face, column = ""): string {
  const wanted = column.toLowerCase();
  return (
    Object.entries(fields?.values ?? {}).find(([heading]) => heading.toLowerCase() === wanted)?.[1] ?? ""
  );
}

/** The asset of the picture or the icon that a card has under a name. */
export function assetOf({ fields }: Face, name: string): string | undefined {
  const [pictures, key] = [fields?.pictures ?? {}, name.toLowerCase()];
  return Object.hasOwn(pictures, key) ? pictures[key] : undefined;
}

/** A card's text has each of its values as a line, for those who read it without a template. */
function rulesOf({ text = "", fields }: Face): string {
  let rules = `\n${text}\n`;
  for (const [heading, value] of Object.entries(fields?.values ?? {}))
    rules = rules.replace(`\n${heading}: ${value}\n`, "\n");
  return rules.trim();
}

function othersOf({ layers, tintBy = "" }: Template, face: Face): string {
  const shown = layers.flatMap(({ text, picture = "" }) => [...slotsIn(text), picture.toLowerCase()]);
  const isColor = (heading: string, value: string) =>
    heading.toLowerCase() === tintBy.toLowerCase() && value.startsWith("#");
  const place = (heading: string) => `\n${face.text}`.indexOf(`\n${heading}: `);
  return Object.entries(face.fields?.values ?? {})
    .filter(([heading, value]) => !shown.includes(heading.toLowerCase()) && !isColor(heading, value))
    .sort(([a], [b]) => place(a) - place(b))
    .map(([heading, value]) => `**${heading}:** ${assetOf(face, value) ? `{${value}}` : value}`)
    .join("\n");
}

/** Returns a layer's text for one card, without the lines whose slots are all empty. */
export function filled(text: string, template: Template, face: Face): string {
  const read = (slot: string) => {
    switch (slot.toLowerCase()) {
      case "name":
        return face.label ?? "";
      case "text":
        return rulesOf(face);
      case "others":
        return othersOf(template, face);
      default:
        return cellOf(face, slot);
    }
  };
  return text
    .split("\n")
    .filter((line) => slotsIn(line).length === 0 || slotsIn(line).some(read))
    .map((line) => {
      // Emphasis ends with its line, and a cell may have several.
      const stars = /^(\*{1,3})\[.*\]\1$/.exec(line)?.[1] ?? "";
      return line.replace(SLOT, (_, slot: string) => read(slot).replace(/\s*\n\s*/g, `${stars}\n${stars}`));
    })
    .join("\n")
    .slice(0, 2 * MAX_TEXT_LENGTH)
    .trim();
}
