import type { Viewport } from "./viewport";

/** Zooms by a pinch, and by the wheel with Ctrl, which is also how a touchpad's pinch comes. */
export function watchZooming(element: HTMLElement, viewport: Viewport, signal: AbortSignal): void {
  const within = (x: number, y: number) => {
    const { left, top } = element.getBoundingClientRect();
    return { x: x - left, y: y - top };
  };
  const pinchOf = ({ touches }: TouchEvent) => {
    if (touches.length !== 2) return undefined;
    const [a, b] = touches;
    return {
      ...within((a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2),
      span: Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY)),
    };
  };

  let last: ReturnType<typeof pinchOf>;
  const touched = (event: TouchEvent) => {
    const [before, now] = [last, pinchOf(event)];
    last = now;
    if (now && event.cancelable) event.preventDefault();
    if (now && before && event.type === "touchmove")
      viewport.zoomBy(now.span / before.span, before, { x: now.x - before.x, y: now.y - before.y });
  };
  const options = { signal, passive: false };
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"] as const)
    element.addEventListener(type, touched, options);
  element.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const steps = Math.max(-25, Math.min(event.deltaY, 25));
      viewport.zoomBy(Math.exp(-steps / 100), within(event.clientX, event.clientY));
    },
    options,
  );
}
