/** Milliseconds as a clock shows them. The last second counts as one. */
export function reading(milliseconds: number): string {
  const all = Math.ceil(Math.max(0, milliseconds) / 1000);
  const [hours, minutes, seconds] = [Math.floor(all / 3600), Math.floor(all / 60) % 60, all % 60];
  const two = (n: number) => String(n).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}`;
}

/** Milliseconds until the reading of what is left changes. */
export const untilNextReading = (left: number) => (left % 1000) + 5;
