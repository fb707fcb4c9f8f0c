import { writeFile } from "node:fs/promises";
import { test } from "../fixtures";
import { Wearer } from "../fixtures/headset";

test("a headset's two eyes", async ({ server, visit }) => {
  const room = await server.room("workshop");
  const desk = await (await visit(room.url, { viewport: { width: 640, height: 400 } })).join(
    "Dan",
    "Zone keeper",
  );
  const vera = await Wearer.of(
    await visit(`${room.url}?quality=full`, {
      viewport: { width: 480, height: 400 },
      deviceScaleFactor: 0.25,
    }),
  );
  await vera.join("Vera");
  await vera.page.evaluate(() => wearer.device.position.set(0, 1.25, 0));
  await vera.enter();
  await vera.page.evaluate(() => Object.assign(wearer, { shadows: true }).count);

  await vera.aimReal("left", [0, 0.8, -1], [-0.22, 0.95, -0.4]);
  await vera.pick("Start playing");
  await vera.ask("deck", "Deal…");
  for (const label of ["One more", "One more", "One more", "Deal"]) await vera.pick(label);
  await vera.reach("right", [4, 3, 2]);
  await desk.point([-3, 0, -1]);
  await vera.aimReal("right", await vera.real(await vera.position("lid")), [0.2, 1, -0.3]);
  await vera.reach("left", await vera.position("dial"));
  await vera.press("left", "squeeze");
  const picture = await vera.page.evaluate(() => wearer.picture([0, 0.9, -0.7]));
  await writeFile(new URL("../../../docs/images/vr.jpg", import.meta.url), picture, "base64");
});
