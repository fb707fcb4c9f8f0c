import { gzipSync } from "node:zlib";
import { english, languages } from "../src/language/languages";
import { expect, expectAccessible, test } from "./fixtures";
import { crowdedTable, prefabs } from "./fixtures/crowded";

test("a thousand pieces take at most 100 draw calls, and a still table no frames", async ({
  server,
  visit,
}) => {
  const player = await (await visit((await server.room(crowdedTable)).url)).join("Ada");
  const rendering = () => player.page.evaluate(() => window.baize.rendering());

  // A carried piece makes a frame as dear as any: it has shadows, an outline and a landing mark.
  const dearest = await player.page.evaluateHandle(() => {
    const seen = { calls: 0 };
    const watch = () => {
      seen.calls = Math.max(seen.calls, window.baize.rendering().calls);
      requestAnimationFrame(watch);
    };
    watch();
    return seen;
  });
  await player.carry("p500", [0, 0, 0]);
  await player.still();
  const { calls } = await dearest.jsonValue();
  expect(calls).toBeGreaterThan(2 * prefabs.length);
  expect(calls).toBeLessThanOrEqual(100);

  await player.page.keyboard.press("Escape");
  await player.page.mouse.up();
  const quietSecond = async () => {
    const before = { ...(await rendering()), ...(await player.status()) };
    // Pings go on while the table is still, and count out the time.
    for (let pings = 0; pings < 2; pings++) {
      const { bytesOut } = await player.status();
      await player.page.waitForFunction((sent) => window.baize.status().bytesOut > sent, bytesOut, {
        polling: 100,
      });
    }
    const after = await rendering();
    return { frames: after.frames - before.frames, asleep: after.asleep };
  };
  await expect.poll(quietSecond).toEqual({ frames: 0, asleep: true });
});

test("the camera orbits, pans and zooms, and Space brings it back", async ({ server, visit }) => {
  const player = await (await visit((await server.room({ entities: [] })).url)).join("Ada");
  const { mouse, keyboard } = player.page;
  const corner = async () => {
    await player.still();
    const { x, y } = await player.spot([6, 0, 4]);
    return [Math.round(x), Math.round(y)];
  };
  const dragWith = async (button: "right" | "middle") => {
    await mouse.down({ button });
    await mouse.move(380, 220, { steps: 2 });
    await mouse.up({ button });
  };
  const home = await corner();
  const strayed = async () => {
    const { x, y } = await player.spot([6, 0, 4]);
    return Math.hypot(x - home[0], y - home[1]);
  };
  const moves = {
    orbit: () => dragWith("right"),
    pan: () => dragWith("middle"),
    zoom: () => mouse.wheel(0, -300),
    walk: () => keyboard.down("d"),
  };
  for (const [name, move] of Object.entries(moves)) {
    await mouse.move(320, 200);
    await move();
    await expect.poll(strayed, name).toBeGreaterThan(10);
    await keyboard.up("d");
    await keyboard.press("Space");
    expect(await corner(), name).toEqual(home);
  }
  await expect(player.page.getByRole("menu")).toBeHidden();
  await keyboard.press("?");
  await expect(player.page.getByRole("dialog", { name: "Controls" })).toContainText("Reset the view");
  await expectAccessible(player.page);
});

test("the first load is at most 400 kB compressed in every language, all from the server itself", async ({
  server,
  visit,
}, info) => {
  const sizeOf = async (url: string) => gzipSync(await (await fetch(url)).arrayBuffer()).length;
  const total = async (urls: string[]) =>
    (await Promise.all(urls.map(sizeOf))).reduce((sum, size) => sum + size);
  const room = await server.room("chess");
  const player = await visit(room.url, { locale: "de" });
  await player.page.getByLabel("Dein Name").fill("Ada");
  await player.page.getByLabel("Dein Name").press("Enter");
  await player.seated();
  await expect(player.page.getByRole("log")).toContainText("Weiß");
  await expectAccessible(player.page);
  const urls = await player.page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  expect(urls.filter((url) => !url.startsWith(server.url))).toEqual([]);

  // Translated pages differ only in their catalogues, and an English one needs neither those nor the templates.
  const catalogues = urls.filter((url) => url.includes("/language-de-"));
  expect(catalogues).toHaveLength(1);
  const common = await total([room.url, ...urls.filter((url) => !catalogues.includes(url))]);
  for (const { code } of languages.filter((language) => language !== english)) {
    const size = common + (await sizeOf(catalogues[0].replace("/language-de-", `/language-${code}-`)));
    info.annotations.push({ type: code, description: `${size} bytes` });
    expect(size, code).toBeLessThanOrEqual(400_000);
  }
});
