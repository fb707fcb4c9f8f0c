import { createHash } from "node:crypto";
import type { Page } from "@playwright/test";
import { expect, test } from "../fixtures";
import { artLoaded, hueAt } from "../fixtures/files";

const CARDS = 500;
const [COLUMNS, ROWS] = [10, 7];
const hues = ["red", "green", "blue"];
const phone = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/** A JPEG of 4,096 pixels square, as Tabletop Simulator's are, of numbered cards with a photo's grain. */
async function sheet(page: Page, first: number): Promise<Buffer> {
  const address = await page.evaluate(
    ({ first, columns, rows, hues }) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 4096, height: 4096 });
      const pen = canvas.getContext("2d", { willReadFrequently: true });
      const [width, height] = [4096 / columns, 4096 / rows];
      for (let cell = 0; pen && cell < columns * rows; cell++) {
        const [x, y] = [(cell % columns) * width, Math.floor(cell / columns) * height];
        Object.assign(pen, { fillStyle: hues[(first + cell) % 3] }).fillRect(x, y, width, height);
        pen.fillStyle = "#8883";
        for (let i = 0; i < 1500; i++) pen.fillRect(x + Math.random() * 400, y + Math.random() * 575, 7, 7);
        Object.assign(pen, { fillStyle: "white", font: "150px sans-serif" });
        pen.fillText(String(first + cell), x + 30, y + 150);
      }
      return canvas.toDataURL("image/jpeg", 0.9);
    },
    { first, columns: COLUMNS, rows: ROWS, hues },
  );
  return Buffer.from(address.split(",")[1], "base64");
}

test.use({ everyFrame: true });

test("500 cards from sheets open and are searched quickly, within the page's budgets", async ({
  server,
  visit,
}) => {
  const { page: studio } = await visit(server.url);
  const sheets = new Map<string, Buffer>();
  for (let first = 0; first < CARDS; first += COLUMNS * ROWS) {
    const data = await sheet(studio, first);
    sheets.set(createHash("sha256").update(data).digest("hex"), data);
  }
  const cards = Array.from({ length: CARDS }, (_, n) => {
    const asset = [...sheets.keys()][Math.floor(n / (COLUMNS * ROWS))];
    return { prefab: "card", image: { asset, columns: COLUMNS, rows: ROWS, cell: n % (COLUMNS * ROWS) } };
  });
  const timed = async <T>(what: string, work: () => Promise<T>) => {
    const start = Date.now();
    const result = await work();
    console.log(`${what}: ${Date.now() - start} ms`);
    return result;
  };

  const form = new FormData();
  const deck = { id: "deck", prefab: "deck", position: [0, 2, 0], faceUp: false, contents: cards };
  form.append("file", new Blob([JSON.stringify({ entities: [deck] })]), "scene.json");
  for (const [name, data] of sheets) form.append("file", new Blob([Uint8Array.from(data)]), `${name}.jpg`);
  const post = async () => (await fetch(`${server.url}/api/imports`, { method: "POST", body: form })).json();
  const room: { ownerUrl: string } = await timed("import", post);
  const ada = await timed("join", async () => (await visit(room.ownerUrl)).join("Ada"));
  const asked: string[] = [];
  ada.page.on("request", (request) => asked.push(request.url()));
  for (const when of ["at once", "again"]) {
    await ada.choose("deck", "Search…");
    const drawn = () =>
      ada.page.locator(".found canvas").evaluateAll(
        (all: HTMLCanvasElement[]) =>
          all.filter((canvas) => {
            const [r, g, b] = canvas.getContext("2d")?.getImageData(80, 150, 1, 1).data ?? [];
            return Math.min(r, g, b) < 90 && Math.max(r, g, b) > 100 && r + g + b < 420;
          }).length,
      );
    await timed(`the pictures of a search, ${when}`, () =>
      expect.poll(drawn, { timeout: 60_000, intervals: [250] }).toBe(120),
    );
    await ada.page.screenshot({ path: test.info().outputPath("search.png") });
    await ada.page.keyboard.press("Escape");
  }
  expect(asked.filter((url) => sheets.has(url.slice(-64)))).toEqual([]);
  await ada.page.close();

  const laid = cards.map((card, n) => ({
    ...card,
    id: `c${n}`,
    locked: true,
    position: [(n % 25) * 1.1 - 13, 0.02, Math.floor(n / 25) * 1.5 - 14],
  }));
  const body = JSON.stringify({ table: { size: [32, 34] }, entities: laid });
  const spread: { url: string } = await (
    await fetch(`${server.url}/api/rooms`, { method: "POST", body })
  ).json();
  for (const [device, options, megabytes] of [
    ["desktop", {}, 512],
    ["phone", phone, 160],
  ] as const) {
    const player = await (await visit(spread.url, options)).join("Ben");
    const { page } = player;
    await timed(`500 faces on a ${device}`, () => expect(() => artLoaded(page, CARDS)).toPass());
    for (const n of [237, 262, 263])
      await expect.poll(async () => hueAt(page, await player.spot(`c${n}`))).toBe(hues[n % 3]);
    await player.still();
    await page.screenshot({ path: test.info().outputPath(`${device}.png`) });
    const { calls, texels } = await page.evaluate(() => ({
      ...window.baize.rendering(),
      ...window.baize.art(),
    }));
    const held = (texels * 16) / 3 / 2 ** 20;
    console.log(`${device}: ${calls} draw calls, ${held.toFixed(0)} MiB of textures`);
    expect(calls).toBeLessThanOrEqual(100);
    expect(held).toBeLessThanOrEqual(megabytes);
    await page.close();
  }
});
