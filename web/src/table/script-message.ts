import type { LogLine, Span } from "../net";

/** The styled text of a line that a script has printed or that stands for its absence, and whether it is meant to show over the table. */
export function scriptMessageOf({
  key,
  text,
  values,
}: LogLine): { spans: Span[]; broadcast: boolean } | undefined {
  if (key === "scripts.off") return { spans: [{ text }], broadcast: true };
  if (key !== "scripts.message") return undefined;
  const { spans, broadcast } = (values ?? {}) as { spans?: Span[] | null; broadcast?: boolean };
  return { spans: spans ?? [], broadcast: broadcast === true };
}
