import { readFile } from "node:fs/promises";
import { PDFDocument } from "@cantoo/pdf-lib";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, type Player, test } from "../fixtures";
import { handOf } from "../fixtures/cards";
import { artLoaded, drop } from "../fixtures/files";
import { bestiary, bestiaryArt } from "../fixtures/sheets";

const phone = {
  viewport: { width: 390, height: 800 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 1.5,
};
const desk = { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1 };

const shoot = (page: Page, name: string) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const faces = async (player: Player) => (await player.entities()).filter(({ fields }) => fields);
const deckOf = async (player: Player) =>
  (await player.entities()).find(({ prefab }) => prefab === "deck")?.id ?? "";

/** Waits until no card in a dialog is still blank. */
async function painted(page: Page): Promise<void> {
  await page.waitForFunction(() =>
    [...document.querySelectorAll<HTMLCanvasElement>(".face-picture")].every(
      (canvas) => canvas.getContext("2d")?.getImageData(99, 99, 1, 1).data[3],
    ),
  );
}

/** Keeps all that the page writes on canvases in the hand, so that a test can read what a card shows. */
function recordWriting(): void {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    this.canvas.dataset.written = "";
    clearRect.apply(this, box);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    if (this.canvas.isConnected) this.canvas.dataset.written += ` ${text}`;
    fillText.call(this, text, ...place);
  };
}

test("a sheet becomes a deck, is dealt, drawn again for the designer's changes, and printed", async ({
  server,
  visit,
}) => {
  const ada = await visit(server.url, desk);
  const { page } = ada;
  await shoot(page, "start");
  await press(page, "Design on an empty table");
  await ada.join("Ada");
  await expect(page.getByRole("region", { name: "Start with a spreadsheet" })).toBeVisible();
  await shoot(page, "empty");

  await drop(page, { "bestiary.csv": bestiary(60), ...(await bestiaryArt(page)) }, await ada.spot([0, 0, 0]));
  const preview = page.getByRole("dialog", { name: /The cards of/ });
  await expect(preview).toContainText("60 cards, of 60 kinds");
  await expect(preview.getByRole("combobox", { name: "Amount" })).toHaveValue("value");
  await preview.getByRole("combobox", { name: "Amount" }).selectOption("count");
  for (const look of ["Showcase", "Low ink", "Classic"]) {
    await expect(preview.getByRole("button", { name: "Import" })).toBeEnabled();
    await preview.getByText(look).click();
    await painted(page);
    await shoot(page, `preview ${look}`);
  }
  await expectAccessible(page);
  await press(page, "Import");
  await ada.told(/Imported 1 piece, 60 cards, 2 images.*copies from “Amount”/);

  const ben = await (await visit(page.url().replace(/#.*/, ""), phone)).join("Ben");
  await ben.page.evaluate(recordWriting);
  const deck = await deckOf(ada);
  await ada.choose(deck, "Deal…");
  await page.getByLabel("Cards for each").fill("4");
  await page.keyboard.press("Enter");
  for (const player of [ada, ben]) await expect.poll(() => faces(player)).toHaveLength(4);
  const [card] = await faces(ben);
  expect((await faces(ada)).map(({ label }) => label)).not.toContain(card.label);
  const written = (text: string) => handOf(ben).locator(`canvas[data-written*="${text}"]`);
  await expect(written("Gain")).toHaveCount(4);

  const changed = bestiary(60).replace(new RegExp(`^(${card.label},.*?)Gain`, "m"), "$1Steal");
  await drop(page, { "bestiary.csv": changed });
  await expect(page.getByRole("dialog")).toContainText(new RegExp(`1 card changed.*${card.label} new text`));
  await press(page, "Update");
  await expect(written("Steal")).toHaveCount(1);
  expect((await ben.entity(card.id))?.fields).toEqual(card.fields);

  await ada.choose(deck, "Design the cards…");
  const designer = page.getByRole("dialog", { name: "Design “bestiary”" });
  await expect(designer).toBeVisible();
  await painted(page);
  await shoot(page, "designer");
  await expectAccessible(page);
  const {
    x = 0,
    y = 0,
    width = 0,
    height = 0,
  } = (await designer.getByRole("application").boundingBox()) ?? {};
  await page.mouse.move(x + width / 3, y + height * (8 / 88));
  await page.mouse.down();
  await page.mouse.move(x + width / 3, y + height * (38 / 88), { steps: 3 });
  await page.mouse.up();
  expect(Number(await designer.getByLabel("Top", { exact: true }).inputValue())).toBeCloseTo(34.5, -0.3);
  await designer.getByRole("button", { name: "Undo" }).click();
  await expect(designer.getByLabel("Top", { exact: true })).toHaveValue("4.5");
  await page.mouse.move(x + width / 3, y + height * (8 / 88));
  await page.mouse.down();
  await page.mouse.move(x + width / 3, y + height / 2, { steps: 3 });
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await expect(designer.getByLabel("Top", { exact: true })).toHaveValue("4.5");
  await designer.getByRole("textbox", { name: "Text" }).fill("[cost] [nmae]");
  await expect(designer).toContainText("[nmae] shows nothing");
  await press(page, "Cancel");
  await page.getByRole("dialog", { name: "Discard your changes?" }).getByText("Cancel").click();
  await designer.getByRole("textbox", { name: "Text" }).fill("Mark2 [name] ");
  await press(page, "Insert the crown icon");
  await shoot(page, "designer layer");
  await expectAccessible(page);
  await press(page, "Save");
  await expect(written("Mark2")).toHaveCount(4);
  await expect(designer).toBeHidden(); // until then the key is the designer's
  await page.keyboard.press("Control+z");
  await expect(written("Mark2")).toHaveCount(0);
  await shoot(ben.page, "hand");

  await ada.choose(deck, "Print and play…");
  await page.getByRole("radio", { name: /^Letter/ }).check();
  await page.getByLabel("With backs").check();
  await shoot(page, "print");
  const download = page.waitForEvent("download", { timeout: 60_000 });
  await press(page, "Make the PDF");
  await (await download).saveAs(test.info().outputPath("deck.pdf"));
  const pages = (await PDFDocument.load(await readFile(test.info().outputPath("deck.pdf")))).getPages();
  expect(pages.map((each) => [each.getWidth(), each.getHeight()].map(Math.round))).toEqual(
    Array(12).fill([612, 792]),
  );
});

test("a phone previews a sheet and designs its cards", async ({ server, visit }) => {
  const ada = await visit(server.url, phone);
  const { page } = ada;
  await shoot(page, "start");
  await press(page, "Design on an empty table");
  await ada.join("Ada");
  await press(page, "Try an example");
  const fits = async (name: string) => {
    await expect(page.locator(".face-picture").first()).toBeVisible();
    await painted(page);
    await shoot(page, name);
    expect(await page.getByRole("dialog").evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(
      0,
    );
  };
  await fits("preview");
  await press(page, "Import");
  await ada.told("13 cards");
  await ada.choose(await deckOf(ada), "Design the cards…");
  await fits("designer");
  await page.getByRole("combobox", { name: "Size" }).selectOption({ label: "Landscape, 88 × 63" });
  await page.getByRole("list", { name: "Layers" }).getByRole("button", { name: "Text" }).click();
  await fits("layer");
  await page.setViewportSize({ width: 800, height: 390 });
  await fits("on its side");
  await press(page, "Save");
  await expect.poll(async () => (await ada.entity(await deckOf(ada)))?.size?.[0]).toBe(1.4);
});

test.describe(() => {
  test.use({ everyFrame: true });

  test("1,000 templated cards, all different and face up, keep to a phone's 160 MiB", async ({
    server,
    visit,
  }) => {
    const studio = await visit(server.url, desk);
    await drop(studio.page, { "bestiary.csv": bestiary(1000), ...(await bestiaryArt(studio.page)) });
    await press(studio.page, "Import");
    await studio.page.waitForURL(/\/r\//);
    const [id, kept] = await studio.page.evaluate(() => {
      const id = location.pathname.split("/")[2];
      return [id, localStorage.getItem(`baize.room.${id}`) ?? ""];
    });
    await studio.page.close();
    const headers = { Authorization: `Bearer ${JSON.parse(kept).ownerToken}` };
    const save = await (await fetch(`${server.url}/api/rooms/${id}/save`, { headers })).json();
    const entities = save.entities[0].contents.map((card: object, n: number) => ({
      ...card,
      id: `c${n}`,
      locked: true,
      position: [(n % 40) * 1.1 - 21.5, 0.02, Math.floor(n / 40) * 1.5 - 18],
    }));
    const room = await server.room({ table: { size: [48, 42] }, sheets: save.sheets, entities });

    const ben = await (await visit(room.url, { ...phone, deviceScaleFactor: 0.5 })).join("Ben");
    const start = Date.now();
    await expect(() => artLoaded(ben.page, 1000)).toPass();
    console.log(`1,000 faces: ${Date.now() - start} ms`);
    await ben.still();
    await shoot(ben.page, "thousand");
    const { calls, texels } = await ben.page.evaluate(() => ({
      ...window.baize.rendering(),
      ...window.baize.art(),
    }));
    const held = (texels * 16) / 3 / 2 ** 20;
    console.log(`${calls} draw calls, ${held.toFixed(0)} MiB of textures`);
    expect(calls).toBeLessThanOrEqual(100);
    expect(held).toBeLessThanOrEqual(160);
  });
});
