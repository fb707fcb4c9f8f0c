/** Whether an event belongs to a field or a dialog, also one in a shadow root. */
export function isTyped(event: Event): boolean {
  const [target] = event.composedPath();
  return target instanceof Element && target.closest("input, textarea, dialog, [contenteditable]") !== null;
}
