import type { Template } from "../../net";
import type { Face } from "./face";
import { iconOf } from "./icons";
import { cellOf } from "./slots";

export const USUAL_TINT = "#33628c";

/** White type reads on each of these. */
const named = new Map(
  Object.entries({
    blue: "#2f6aa8",
    red: "#b23c33",
    green: "#3b7d4b",
    purple: "#7450a0",
    orange: "#b9631f",
    teal: "#1f7b80",
    pink: "#b03f72",
    yellow: "#9c7a14",
    brown: "#7d5738",
    grey: "#5f6872",
    gray: "#5f6872",
    black: "#33313b",
    white: "#8b846f",
  }),
);
const palette = [...named.values()].slice(0, 10);

export const hashOf = (text: string) =>
  [...text].reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) ?? 0)) % 1_000_003, 7);

/** The colour that a value says by itself, as "#a03030", "red" and "fire" do. */
const colorIn = (value: string) =>
  /^#[0-9a-f]{6}$/.test(value) ? value : (named.get(value) ?? iconOf(value)?.color);

/** Gives values that say no colour one each, unlike the others' for as long as the palette lasts. */
export function tintsFor(values: string[]): Record<string, string> {
  const said = values.map(colorIn);
  const free = palette.filter((color) => !said.includes(color));
  return Object.fromEntries(
    values.map((value, i) => [value, said[i] ?? free.shift() ?? palette[i % palette.length]]),
  );
}

/** A card's own colour. The host gives it, unless the card is a sample or its value is new to the template. */
export function tintOf({ tintBy, tints = {}, tint = USUAL_TINT }: Template, face: Face): string {
  const value = cellOf(face, tintBy).toLowerCase();
  if (!value) return tint;
  if (Object.hasOwn(tints, value)) return tints[value];
  return face.fields?.tint ?? colorIn(value) ?? palette[hashOf(value) % palette.length];
}

/** Moves a colour part of the way to another. Both are #rrggbb. */
export function mix(from: string, to: string, share: number): string {
  const channel = (color: string, at: number) => Number.parseInt(color.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share));
  return `#${mixed.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}

/** Turns a layer's fill, border or colour into #rrggbb or #rrggbbaa. */
export function resolve(paint: string, tint: string): string {
  if (paint === "tint-dark") return mix(tint, "#0b0a12", 0.58);
  if (paint === "tint-light") return mix(tint, "#fffdf5", 0.8);
  return paint === "tint" ? tint : paint;
}
