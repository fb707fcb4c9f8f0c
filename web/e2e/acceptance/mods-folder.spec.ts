import { randomBytes } from "node:crypto";
import { mkdir, mkdtemp, rm, truncate, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page, Route, TestInfo } from "@playwright/test";
import { test as base, expect, expectAccessible, type Player } from "../fixtures";
import { Designer } from "../fixtures/designer";
import { artLoaded, drop, hueAt, stripes } from "../fixtures/files";

const OTHER_GAMES = 2000;
const TILES = 8;
const UPLOAD_BYTES = 1_000_000;
const phone = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

const url = (name: string) => `http://art.invalid/${name}`;
const cached = (name: string) => `httpartinvalid${name}`;
const at = (posX: number, posZ: number, scale = 1, rotZ = 0) => ({
  posX,
  posY: 1,
  posZ,
  rotY: 180,
  rotZ,
  scaleX: scale,
  scaleY: 1,
  scaleZ: scale,
});
const tiles = Array.from({ length: TILES }, (_, n) => `tile${n}`);
const wedge =
  "v 0 0 -1\nv 2 0 -1\nv 2 0 1\nv 0 0 1\nv 0 1 -1\nv 0 1 1\nf 4 3 2 1\nf 5 6 4 1\nf 2 3 6 5\nf 2 5 1\nf 6 3 4\n";

const save = JSON.stringify({
  SaveName: "Harbour",
  VersionNumber: "v13",
  Table: "Table_RPG",
  SkyURL: url("sky"),
  LuaScript: `spare = "${url("spare.png")}"`,
  ObjectStates: [
    { Name: "Custom_Board", Locked: true, Transform: at(0, 4), CustomImage: { ImageURL: url("board") } },
    { Name: "Custom_Model", Transform: at(-14, 0, 2), CustomMesh: { MeshURL: url("ship") } },
    {
      Name: "Deck",
      Transform: at(14, 0, 2, 180),
      DeckIDs: [100, 101],
      CustomDeck: { 1: { FaceURL: url("faces"), BackURL: url("back"), NumWidth: 2, NumHeight: 1 } },
    },
    ...tiles.map((name, n) => ({
      Name: "Custom_Tile",
      Nickname: name,
      Transform: at(4 * n - 14, -10, 1.5),
      CustomImage: { ImageURL: url(name) },
    })),
  ],
});

/** Makes a Mods folder of over 2 GB, and returns the names of the files in it that the save needs. */
async function fill(mods: string, page: Page): Promise<string[]> {
  // The server drops what follows the end of an image, so that makes a file large at no cost.
  const padded = (png: Buffer) => Buffer.concat([png, randomBytes(300_000)]);
  const own: Record<string, Buffer | string> = {
    [`Images/${cached("board")}.png`]: padded(await stripes(page, "#2a6fb0")),
    [`Images/${cached("faces")}.png`]: padded(await stripes(page, "#00f", "#f00")),
    [`Images/${cached("back")}.png`]: padded(await stripes(page, "#b02a2a")),
    [`Images/${cached("sparepng")}.png`]: await stripes(page, "#fff"),
    [`Models/${cached("ship")}.obj`]: wedge,
  };
  for (const [n, name] of tiles.entries())
    own[`Images/${cached(name)}.png`] = padded(await stripes(page, `rgb(200 ${10 * n} 40)`));
  const others = [
    ...Array.from({ length: OTHER_GAMES }, (_, n) => `Images/httpelsewhereinvalid${n}.jpg`),
    `Images/${cached("sky")}.jpg`,
    `Images Raw/${cached("board")}.rawt`,
  ];
  for (const folder of ["Images", "Images Raw", "Models"])
    await mkdir(join(mods, folder), { recursive: true });
  for (const [path, data] of Object.entries(own)) await writeFile(join(mods, path), data);
  for (const path of others) {
    await writeFile(join(mods, path), "");
    await truncate(join(mods, path), 1_100_000);
  }
  return Object.keys(own).map((path) => path.split("/")[1]);
}

const test = base.extend<{ mods: string }>({
  mods: async ({ browserName: _ }, use) => {
    const home = await mkdtemp(join(tmpdir(), "baize-mods-"));
    await use(join(home, "Mods"));
    await rm(home, { recursive: true });
  },
});

/** The names of the files in each upload that a page makes from now on. */
async function watchUploads(page: Page): Promise<string[][]> {
  const uploads: string[][] = [];
  await page.exposeFunction("uploading", (names: string[]) => uploads.push(names));
  await page.evaluate(() => {
    const send = XMLHttpRequest.prototype.send;
    XMLHttpRequest.prototype.send = function (body) {
      if (body instanceof FormData)
        Reflect.get(window, "uploading")(body.getAll("file").map((file) => (file as File).name));
      send.call(this, body);
    };
  });
  return uploads;
}

async function choose(
  page: Page,
  button: string,
  files: Parameters<Page["setInputFiles"]>[1],
): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button }).click();
  await (await chooser).setFiles(files);
}

const shoot = (page: Page, info: TestInfo, name: string) =>
  page.screenshot({ path: info.outputPath(`${name}.png`) });

async function expectAllArt(player: Player): Promise<void> {
  await artLoaded(player.page, TILES + 3);
  const [board] = (await player.entities()).filter(({ prefab }) => prefab === "board");
  await expect.poll(async () => hueAt(player.page, await player.spot(board.id))).toBe("blue");
}

test.use({ everyFrame: true, settings: { BAIZE_MAX_UPLOAD_BYTES: String(UPLOAD_BYTES) } });

test("a save opens with its art from a Mods folder of 2 GB, and only its own files are sent", async ({
  server,
  visit,
  mods,
}, info) => {
  const ada = await visit(server.url, { viewport: { width: 1100, height: 700 } });
  const { page } = ada;
  const own = await fill(mods, page);
  const uploads = await watchUploads(page);
  await page.getByRole("button", { name: "Where are my saves?" }).scrollIntoViewIfNeeded();
  await shoot(page, info, "start");
  await page.getByRole("button", { name: "Where are my saves?" }).click();
  await expect(page.getByRole("dialog")).toContainText("My Games");
  await page.keyboard.press("Escape");
  await drop(page, { "TS_Save_7.json": save });
  await expect(page.getByRole("dialog")).toContainText(/names 12 files of art.*Linux.*Windows.*macOS/s);
  await expectAccessible(page);
  await shoot(page, info, "question");

  // The second of the uploads that follow the save is held up.
  const requests: Route[] = [];
  await page.route("**/art", (route) => (requests.push(route) === 3 ? undefined : route.continue()));
  await choose(page, "Choose your Mods folder", mods);
  await expect.poll(() => requests.length).toBe(3);
  const share = Number(await page.getByRole("progressbar").getAttribute("value"));
  expect(share > 0.3 && share < 0.9, `the progress is ${share}`).toBe(true);
  await shoot(page, info, "progress");
  await requests[2].continue();

  await ada.join("Ada");
  expect(uploads.flat().sort()).toEqual(["TS_Save_7.json", ...own].sort());
  expect(uploads.length).toBeGreaterThan(3);
  await expect(page.getByRole("dialog", { name: "Imported" })).toContainText(/12 images.*1 model/s);
  await expect(page.getByRole("dialog")).not.toContainText("missing");
  await page.getByRole("button", { name: "To the table" }).click();
  await expectAllArt(ada);
  await shoot(page, info, "table");

  const designer = await new Designer(page).startEditing();
  await designer.row("tile3").click();
  const [tile] = (await ada.entities()).filter(({ label }) => label === "tile3");
  const buffer = await stripes(page, "#0c0");
  await choose(page, "Replace the face", { name: "new.png", mimeType: "image/png", buffer });
  await expect.poll(async () => (await ada.entity(tile.id))?.image?.asset).not.toBe(tile.image?.asset);
  await expect.poll(async () => hueAt(page, await ada.spot(tile.id))).toBe("green");
  await shoot(page, info, "editor");
});

test("a save opens without its art on a phone, and gets it later", async ({ server, visit, mods }, info) => {
  const ada = await visit(server.url, phone);
  const { page } = ada;
  await fill(mods, page);
  await drop(page, { "TS_Save_7.json": save });
  await expect(page.getByRole("dialog")).toBeVisible();
  await shoot(page, info, "question");
  await page.getByRole("button", { name: "Open without art" }).tap();
  await ada.join("Ada");
  await expect(page.getByRole("dialog", { name: "Imported" })).toContainText("13 files of art are missing");
  await shoot(page, info, "report");
  await page.getByRole("button", { name: "Find missing art…" }).tap();
  await choose(page, "Choose your Mods folder", mods);
  await ada.told("Added 12 images, 1 model.");
  await expectAllArt(ada);
  await shoot(page, info, "table");
});
