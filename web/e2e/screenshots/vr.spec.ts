import { writeFile } from "node:fs/promises";
import { test } from "../fixtures";
import { Wearer } from "../fixtures/headset";

test("a headset's two eyes", async ({ server, visit }, info) => {
  const room = await server.room("workshop");
  const desk = await (await visit(room.url, { viewport: { width: 640, height: 400 } })).join(
    "Dan",
    "Zone keeper",
  );
  const vera = await Wearer.of(
    await visit(`${room.url}?quality=full`, { viewport: { width: 480, height: 400 } }),
  );
  await vera.join("Vera");
  await vera.page.evaluate(() => wearer.device.position.set(0, 1.25, 0));
  await vera.enter();
  // The emulator takes its size from the window whenever it is given a new layer, and so once.
  await vera.page.evaluate(() => Object.assign(wearer.device.appCanvas, { width: 1800, height: 900 }).width);
  const shoot = async (path: string | URL, at: number[]) =>
    writeFile(path, await vera.page.evaluate((at) => wearer.picture(at), at), "base64");

  await vera.aimReal("left", [0, 0.8, -1], [-0.22, 0.95, -0.4]);
  await shoot(info.outputPath("help.jpg"), [0, 1.1, -0.6]);
  await vera.pick("Start playing");
  await vera.ask("deck", "Deal…");
  for (const label of ["More", "More", "More", "More", "Deal"]) await vera.pick(label);
  await vera.reach("right", await vera.position("dial"));
  await vera.press("right", "squeeze");
  await desk.point([-3, 0, -1]);
  await desk.page.screenshot({ path: info.outputPath("desk.jpg") });
  await vera.letGo("right", "squeeze");
  await vera.aimReal("right", await vera.real(await vera.position("lid")), [0.2, 1, -0.3]);
  await vera.aim("left", "dial");
  await vera.press("left", "trigger");
  await shoot(info.outputPath("table.jpg"), [0, 0.9, -0.7]);
  await vera.letGo("left", "trigger");

  await vera.uses("hand");
  await vera.aim("right", "deck");
  await vera.tap("right", "pinch");
  await vera.aimReal("left", [0, 0.8, -1], [-0.25, 0.95, -0.4]);
  await vera.aimReal(
    "right",
    await vera.page.evaluate(() => window.baize.headset.button("Shuffle")),
    [0.2, 1, -0.35],
  );
  await shoot(new URL("../../../docs/images/vr.jpg", import.meta.url), [0, 1.02, -0.6]);
});
