import { expect, expectAccessible, type Player, test } from "../fixtures";
import { heading } from "../fixtures/evening";

const quality = ({ page }: Player) => page.evaluate(() => window.baize.rendering().quality);

test.describe("with every frame drawn", () => {
  test.use({ everyFrame: true });

  test("a lost WebGL context comes back with the same picture", async ({ server, visit, expectedErrors }) => {
    expectedErrors.push(/Context (Lost|Restored)/);
    const ann = await (await visit((await server.room("poker")).url)).join("Ann");
    const { page } = ann;
    const picture = async () => {
      await ann.still();
      return page.screenshot();
    };
    await page.locator(".hud, .toasts").evaluateAll((panels) => {
      for (const { style } of panels) style.opacity = "0";
    });
    const before = await picture();
    const context = await page.evaluateHandle(() =>
      document
        .querySelector<HTMLCanvasElement>(".stage canvas")
        ?.getContext("webgl2")
        ?.getExtension("WEBGL_lose_context"),
    );
    await context.evaluate((context) => context?.loseContext());
    const notice = page.getByRole("alert").filter({ hasText: "stopped drawing the table" });
    await expect(notice.getByRole("button", { name: "Reload" })).toBeVisible();
    expect((await picture()).equals(before)).toBe(false);
    await context.evaluate((context) => context?.restoreContext());
    await expect(notice).toBeHidden();
    expect((await picture()).equals(before)).toBe(true);
  });
});

test("a browser without WebGL is told so, and takes no seat", async ({ server, visit }) => {
  const room = await server.room("chess");
  const { page } = await visit("about:blank");
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
    };
  });
  await page.goto(room.url);
  await heading(page, "This browser cannot draw the table");
  await expect(page.getByRole("alert")).toContainText("WebGL 2");
  await expectAccessible(page);
  expect((await (await fetch(`${server.url}/api/rooms/${room.id}`)).json()).players ?? []).toEqual([]);
});

test("a slow device lowers its quality, and the player overrules that for good", async ({
  server,
  visit,
}) => {
  const room = await server.room("chess");
  const ann = await visit("about:blank", { viewport: { width: 1000, height: 600 }, deviceScaleFactor: 1 });
  const { page } = ann;
  // A graphics card by its name, which draws 15 frames a second at best.
  await page.addInitScript(() => {
    const { getParameter } = WebGL2RenderingContext.prototype;
    const unmaskedRenderer = 0x9246;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === unmaskedRenderer ? "Old card" : getParameter.call(this, name);
    };
    window.requestAnimationFrame = (callback) => window.setTimeout(() => callback(performance.now()), 66);
  });
  await page.goto(room.url);
  await ann.join("Ann");
  expect(await quality(ann)).toBe("full");
  const width = () => page.locator(".stage canvas").evaluate((canvas: HTMLCanvasElement) => canvas.width);
  await expect(async () => {
    await page.keyboard.press("o");
    await expect.poll(width, { timeout: 1000, intervals: [50] }).toBeLessThan(700);
  }).toPass();
  expect(await quality(ann)).toBe("low");
  await ann.still();
  expect(await width()).toBe(1000);

  await ann.chooseInRoomMenu("Picture quality…");
  await expect(page.getByRole("radio", { name: /^Automatic.*Now: Low/ })).toBeChecked();
  await page.getByRole("radio", { name: /^Medium/ }).check();
  await expectAccessible(page);
  expect(await quality(ann)).toBe("medium");
  await page.reload();
  await ann.seated();
  expect(await quality(ann)).toBe("medium");
});
