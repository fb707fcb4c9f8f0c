import { expect, test } from "../fixtures";
import { crowdedTable, prefabs } from "../fixtures/crowded";
import { Wearer } from "../fixtures/headset";

const warmUp = 6000;
const measured = 1000;

test("with 1,000 pieces an eye takes at most 100 draw calls, and a frame allocates nothing", async ({
  server,
  visit,
}) => {
  const room = await server.room(crowdedTable);
  const player = await visit(room.url, { viewport: { width: 400, height: 400 }, deviceScaleFactor: 0.25 });
  const vera = await (await (await Wearer.of(player)).join("Vera")).enter();

  // The menu is open, one hand carries a piece and the other sweeps its ray over the table.
  await vera.reach("left", await vera.position("p940"));
  await vera.press("left", "squeeze");
  await vera.reach("left", [0, 3, 14]);
  await vera.aim("right", "p862");
  await expect.poll(() => vera.holds()).toEqual(["p940"]);
  const sway = (frames: number) =>
    vera.page.evaluate(async (frames) => {
      const moved = [wearer.device, wearer.input("left"), wearer.input("right")];
      for (let n = 0; n < frames; n++) {
        for (const { position } of moved) position.x += 0.00004 * Math.cos((n * Math.PI) / 50);
        await wearer.frames(1);
      }
      return window.baize.rendering().calls;
    }, frames);

  const calls = await sway(100);
  console.log(`${calls} draw calls for both eyes and the shadows`);
  expect(calls).toBeGreaterThan(3 * prefabs.length);
  expect(calls).toBeLessThanOrEqual(200);

  // V8 boxes every fraction until it has compiled a function, which takes some thousand calls.
  await vera.page.evaluate(() => {
    const { port1, port2 } = new MessageChannel();
    const due = [];
    port1.onmessage = () => due.shift()(performance.now());
    window.requestAnimationFrame = (callback) => {
      port2.postMessage(due.push(callback));
      return 0;
    };
  });
  await sway(warmUp);
  const cdp = await vera.page.context().newCDPSession(vera.page);
  await cdp.send("HeapProfiler.startSampling", {
    samplingInterval: 256,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await sway(measured);
  const { profile } = await cdp.send("HeapProfiler.stopSampling");

  // Ours is all that the page's code does under the frame, but for the emulator's part and three.js's `render`.
  const bytes = new Map<string, number>();
  const visitNode = ({ callFrame: { functionName, url }, selfSize, children }, path: string[]) => {
    const ours = url.includes("/static/");
    const inside = path.length > 0;
    if (
      inside &&
      (/^(([\w$]+\.)?render|getPose|getViewerPose|fillPoses)$/.test(functionName) || (url !== "" && !ours))
    )
      return;
    const here = inside || (ours && functionName === "frame") ? [...path, functionName] : path;
    if (here.length > 0 && selfSize > 0)
      bytes.set(here.join(" > "), (bytes.get(here.join(" > ")) ?? 0) + selfSize);
    for (const child of children) visitNode(child, here);
  };
  visitNode(profile.head, []);
  const each = [...bytes].map(([path, sum]) => [sum / measured, path] as const).sort((a, b) => b[0] - a[0]);
  const total = each.reduce((sum, [size]) => sum + size, 0);
  console.log(
    `${total.toFixed(0)} bytes a frame\n${each
      .map(([size, path]) => `${size.toFixed(1)} ${path}`)
      .slice(0, 40)
      .join("\n")}`,
  );
  expect(total).toBeLessThan(16);
});
