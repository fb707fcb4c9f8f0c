import { randomBytes } from "node:crypto";
import { expect, expectAccessible, test } from "../fixtures";
import { middleOf, pageField, roomOfBooks, rulebook, sheet, shows } from "../fixtures/books";
import { drop, dropAs, stripes } from "../fixtures/files";
import { Fingers, phone } from "../fixtures/fingers";
import { Wearer } from "../fixtures/headset";
import { blueJPEG2000, greenJBIG2, lockedPDF, type PDFPage, pdf } from "../fixtures/pdf";

const desktop = { viewport: { width: 1000, height: 640 } };
const bare = { version: 1, entities: [] };

test("a dropped PDF is a book to search, and opens again at its page", async ({ server, visit }) => {
  const player = await (await visit((await server.room(bare)).url, desktop)).join("Ann");
  const { page } = player;
  await drop(page, { "Rules.pdf": rulebook });
  await player.told("1 PDF");
  await expect.poll(() => player.entities()).toContainEqual(expect.objectContaining({ prefab: "book" }));
  const id = (await player.entities()).find(({ book }) => book)?.id ?? "";
  await player.still();
  const { x, y } = await player.spot(id);
  await page.mouse.dblclick(x, y);
  await shows(page, 1);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Follow the link" }).click();
  await shows(page, 6);
  await page.getByRole("button", { name: "Contents" }).click();
  await page.getByRole("button", { name: "Trading" }).click();
  await expect(pageField(page)).toHaveValue("4");

  await page.keyboard.press("Control+f");
  await page.getByRole("searchbox").fill("lighthouse");
  await expect(page.getByRole("status", { name: "Matches" })).toHaveText("2 of 2");
  await expect(sheet(page, 5).locator(".book-mark.current").first()).toBeInViewport();
  await page.keyboard.press("Enter");
  await expect(pageField(page)).toHaveValue("3");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Zoom in" }).click();
  await expect(page.getByRole("button", { name: "125%" })).toBeVisible();
  await expect(pageField(page)).toHaveValue("3");

  await page.reload();
  await player.seated();
  await player.choose(id, "Read");
  await shows(page, 3);
  await page.mouse.move(700, 400);
  await page.mouse.wheel(0, 780);
  await expect(pageField(page)).toHaveValue("4");

  await player.choose(id, "Delete");
  await expect(page.getByRole("region", { name: "Side panel" })).toHaveCount(0);
  await page.keyboard.press("Control+z");
  await expect.poll(() => player.entity(id)).toBeDefined();
  await expect(page.getByRole("region", { name: "Side panel" })).toHaveCount(0);
});

test("a PDF of 200 pages and 50 MB shows its first page after a tenth of it at most", async ({
  server,
  visit,
}) => {
  const pages = Array.from(
    { length: 200 },
    (_, n): PDFPage => ({
      heading: `Plate ${n + 1}`,
      image: ["/Width 500 /Height 500 /ColorSpace /DeviceGray /BitsPerComponent 8", randomBytes(250_000)],
    }),
  );
  const file = pdf(pages);
  const player = await (await visit((await roomOfBooks(server, { "Atlas.pdf": file })).url, desktop)).join(
    "Ann",
  );
  const { page } = player;
  let fetched = 0;
  page.on("response", (response) => {
    if (response.url().includes("/api/assets/")) fetched += Number(response.headers()["content-length"]);
  });
  await player.choose("piece-1", "Read");
  await shows(page, 1);
  await pageField(page).fill("150");
  await page.keyboard.press("Enter");
  await expect(sheet(page, 150)).toContainText("Plate 150");
  await shows(page, 150);
  console.log(`${fetched} of ${file.length} bytes were fetched.`);
  expect(fetched).toBeGreaterThan(500_000);
  expect(fetched).toBeLessThan(file.length / 10);
});

test("odd PDFs are drawn or explained, and run and fetch nothing", async ({
  server,
  visit,
  expectedErrors,
}) => {
  const bait = `${server.url}/bait`;
  const script = `<</S /JavaScript /JS (app.alert\\(1\\); app.launchURL\\("${bait}"\\))>>`;
  const room = await roomOfBooks(server, {
    "Broken.pdf": Buffer.from("%PDF-1.7\nand then nothing\n%%EOF"),
    "Locked.pdf": lockedPDF("sesame"),
    "Scans.pdf": pdf([{ image: blueJPEG2000 }, { image: greenJBIG2 }]),
    "Signs.pdf": pdf([
      { draws: "BT /J 20 Tf 60 600 Td <8ee88e44> Tj ET BT 1 0 0 rg /Z 200 Tf 220 350 Td (n) Tj ET" },
    ]),
    "Tricks.pdf": pdf(
      [
        {
          heading: "Tricks",
          image: [
            `/Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8 /F <</FS /URL /F (${bait})>>`,
            Buffer.of(255),
          ],
          entries: `/AA <</O ${script}>> /Annots [<</Subtype /Link /Rect [0 0 595 421] /A ${script}>>
            <</Subtype /Link /Rect [0 421 595 842] /A <</S /URI /URI (${bait})>> >>]`,
        },
      ],
      { catalog: `/OpenAction ${script}` },
    ),
  });
  const player = await (await visit(room.url, desktop)).join("Ann");
  const { page } = player;
  const mischief: string[] = [];
  page.context().on("request", (request) => request.url().includes("bait") && mischief.push(request.url()));
  page.on("dialog", (dialog) => mischief.push(dialog.message()));
  const open = (label: string) => page.getByRole("combobox", { name: "Book" }).selectOption({ label });
  const reader = page.getByRole("region", { name: "Reader" });

  await player.choose("piece-1", "Read");
  await expect(reader.getByRole("alert")).toContainText("This PDF is damaged");
  await open("Locked");
  for (const [message, password] of [
    ["This PDF is encrypted", "wrong"],
    ["That is not this PDF's password", "sesame"],
  ]) {
    await expect(reader.getByRole("alert")).toContainText(message);
    await reader.getByLabel("Password").fill(password);
    await page.keyboard.press("Enter");
  }
  await expect(sheet(page, 1)).toContainText("Secret plans");

  await open("Scans");
  await expect.poll(() => middleOf(page, 1)).toEqual([0, 0, 255]);
  await page.getByRole("button", { name: "Next page" }).click();
  await expect.poll(() => middleOf(page, 2)).toEqual([0, 255, 0]);

  await open("Signs");
  await expect(sheet(page, 1)).toContainText("手札");
  await expect.poll(() => middleOf(page, 1)).toEqual([255, 0, 0]);

  expectedErrors.push(/Failed to load resource/);
  await page.route("**/api/assets/**", (route) => route.abort());
  await open("Tricks");
  await expect(reader.getByRole("alert")).toContainText("could not be fetched");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await shows(page, 1);
  await expect(sheet(page, 1)).toContainText("Tricks");
  await sheet(page, 1).click();
  await expect(reader.locator("a, .book-link")).toHaveCount(0);
  expect(mischief).toEqual([]);
});

test("on a phone, images are a book to pinch, and a picture can be seen large", async ({ server, visit }) => {
  const player = await (await visit((await server.room(bare)).url, phone)).join("Ann");
  const { page } = player;
  const fingers = await Fingers.of(player);
  const [red, blue] = [await stripes(page, "#f00"), await stripes(page, "#00f")];
  await dropAs(page, "Book", { "Aid 10.png": blue, "Aid 9.png": red }, { x: 120, y: 380 });
  await dropAs(page, "Card", { "Wave.png": blue }, { x: 270, y: 380 });
  const idOf = async (prefab: string) =>
    (await player.entities()).find((each) => each.prefab === prefab)?.id ?? "";
  await expect.poll(() => idOf("card")).not.toBe("");
  await player.still();

  await fingers.hold(await player.spot(await idOf("book")));
  await page.getByRole("menuitem", { name: "Read" }).tap();
  await expect.poll(() => middleOf(page, 1)).toEqual([255, 0, 0]);
  const before = await sheet(page, 1).boundingBox();
  const at = (x: number) => ({ x, y: 300 });
  await fingers.swipe([at(160), at(120)], [at(240), at(280)]);
  await expect(page.getByRole("button", { name: "200%" })).toBeVisible();
  const after = await sheet(page, 1).boundingBox();
  if (!before || !after) throw new Error("The page is not shown.");
  expect((200 - after.x) / after.width).toBeCloseTo((200 - before.x) / before.width, 1.5);
  expect((300 - after.y) / after.height).toBeCloseTo((300 - before.y) / before.height, 1.5);

  await page.getByRole("button", { name: "Close the panel" }).tap();
  await fingers.hold(await player.spot(await idOf("card")));
  await page.getByRole("menuitem", { name: "See it large" }).tap();
  await expect.poll(() => middleOf(page, 1)).toEqual([0, 0, 255]);
});

test("in VR a book opens from its menu, and its pages turn", async ({ server, visit }) => {
  const room = await roomOfBooks(server, { "Rules.pdf": rulebook });
  const player = await (await Wearer.of(await visit(room.url))).join("Ann");
  const { page } = player;
  await (await player.enter()).pick("Start playing");
  await player.ask("piece-1", "Read");
  const words = async () => (await player.words()).menu.slice(0, 3);
  await expect.poll(words).toEqual(["Rules · 1 / 6", "×", "‹ Back"]);
  await player.pick("Next ›");
  await expect.poll(words).toEqual(["Rules · 2 / 6", "×", "‹ Back"]);
  await expect(pageField(page)).toHaveValue("2");
  await player.pick("×");
  await expect.poll(words).toEqual([]);
});
