import { useEffect, useRef } from "preact/hooks";
import type { Prefab } from "../../net";
import { api } from "../api";
import type { Entry } from "./entries";

let catalog: Promise<Prefab[]> | undefined;

async function draw(canvas: HTMLCanvasElement, { room, save }: Entry): Promise<void> {
  catalog ??= api.catalog().catch((error: unknown) => {
    catalog = undefined;
    throw error;
  });
  const [snapshot, prefabs, { drawSnapshot }] = await Promise.all([
    api.snapshot(room, save?.name),
    catalog,
    import("../../scene/snapshot"),
  ]);
  await drawSnapshot(canvas, snapshot, new Map(prefabs.map((prefab) => [prefab.name, prefab])));
  canvas.dataset.drawn = "true";
}

/** The table as a spectator would see it. It is drawn once it comes into sight, and is bare felt until then. */
export function EntryPicture({ entry }: { entry: Entry }) {
  const element = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = element.current;
    if (!canvas) return;
    const sight = new IntersectionObserver((seen) => {
      if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
      sight.disconnect();
      // An entry opens just as well without its picture.
      draw(canvas, entry).catch(() => undefined);
    });
    sight.observe(canvas);
    return () => sight.disconnect();
  }, []);
  return (
    <span class="shelf-picture">
      <canvas ref={element} width={480} height={270} />
    </span>
  );
}
