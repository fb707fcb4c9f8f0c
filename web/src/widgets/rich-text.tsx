import type { CSSProperties } from "preact";

/** A run of text in one style, as the host has parsed it. */
export interface Styled {
  text: string;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  strike?: boolean;
  shift?: number;
  /** As "#rrggbbaa". */
  color?: string;
}

export function styleOf({ bold, italic, underline, strike, shift, color }: Styled): CSSProperties {
  return {
    color,
    fontWeight: bold ? 700 : undefined,
    fontStyle: italic ? "italic" : undefined,
    textDecoration: [underline && "underline", strike && "line-through"].filter(Boolean).join(" "),
    verticalAlign: shift ? (shift > 0 ? "super" : "sub") : undefined,
  };
}

export const plainText = (spans: readonly Styled[] = []) => spans.map(({ text }) => text).join("");

/** Lightens a colour until it can be read on the page's dark panels. */
function legible(color: string): string {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
  const lack = Math.max(0, 1 - (0.3 * red + 0.6 * green + 0.1 * blue) / 190);
  return `rgb(${[red, green, blue].map((part) => Math.round(part + (255 - part) * 0.7 * lack)).join(" ")})`;
}

/** Styled text for a panel, in the panel's own size. */
export function RichText({ spans = [] }: { spans: readonly Styled[] | undefined }) {
  return (
    <span style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
      {spans.map((span, at) => (
        <span key={at} style={styleOf({ ...span, color: span.color && legible(span.color) })}>
          {span.text}
        </span>
      ))}
    </span>
  );
}
