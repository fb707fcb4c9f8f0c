const letters = new Intl.Segmenter();

/** Breaks a text into lines that fit: between words, and inside any word that is too long for a line. */
export function wrap(text: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  const add = (part: string, gap: string) => {
    const longer = `${lines.at(-1)}${gap}${part}`;
    if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(part);
  };
  for (const word of text.match(/\S+/gu) ?? []) {
    if (fits(word)) add(word, " ");
    else for (const { segment, index } of letters.segment(word)) add(segment, index === 0 ? " " : "");
  }
  return lines;
}
