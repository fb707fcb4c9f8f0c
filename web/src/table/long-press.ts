/** Milliseconds. */
const holdTime = 450;

/** Calls `held` when a press has lasted long, unless the returned function is called first. */
export function afterLongPress(held: () => void): () => void {
  let frame = 0;
  // A browser hands over moves just before a frame, so a slow frame must not pass for a still hand.
  const timer = setTimeout(() => {
    frame = requestAnimationFrame(held);
  }, holdTime);
  return () => {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
  };
}
