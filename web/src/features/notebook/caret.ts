/** Where a place in a text is once someone else has changed the text. Inside their change, it is that change's end. */
export function placeAfter(before: string, after: string, place: number): number {
  let [head, tail] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return place <= head ? place : after.length - Math.min(tail, before.length - place);
}

/** Puts a text in a field. Setting its value alone would throw the cursor to the end. */
export function showText(field: HTMLTextAreaElement, text: string): void {
  const { value, selectionStart, selectionEnd, scrollTop } = field;
  if (value === text) return;
  field.value = text;
  const [start, end] = [selectionStart, selectionEnd].map((place) => placeAfter(value, field.value, place));
  field.setSelectionRange(start, end);
  field.scrollTop = scrollTop;
}
