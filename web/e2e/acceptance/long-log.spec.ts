import { expect, test } from "../fixtures";
import { asBot } from "../fixtures/bot";
import { button } from "../fixtures/evening";
import { Line } from "../fixtures/line";

const chatter = (word: string, length: number) =>
  Array.from({ length }, (_, n) => ({ type: "chat" as const, text: `${word} ${n}.` }));

test("a long log is read back to its start, and keeps the reader's place", async ({ server, visit }) => {
  const room = await server.room({ entities: [] });
  await asBot(room.url, "Ann", [{ type: "rollDice", formula: "2d6" }, ...chatter("early", 500)]);
  const bo = await visit("about:blank", { viewport: { width: 1000, height: 640 } });
  const line = await Line.to(room.url, bo);
  const { page } = await bo.join("Bo");
  await button(page, /^Chat/).click();
  const log = page.getByRole("log");
  const said = (text: string) => log.getByText(text, { exact: true });
  const atTop = () =>
    log.evaluate((box) => {
      const rows = [...box.querySelectorAll<HTMLElement>(".line")];
      return rows.find(({ offsetTop }) => offsetTop >= box.scrollTop)?.textContent;
    });
  const scrollBack = async (pixels: number) => {
    await log.hover();
    await page.mouse.wheel(0, -pixels);
  };
  await expect(said("early 499.")).toBeInViewport();
  await expect(log.locator(".line")).toHaveCount(200);

  await test.step("new lines and a reconnection leave the place as it is", async () => {
    await scrollBack(1500);
    await expect(button(page, "Latest lines")).toBeVisible();
    const place = await atTop();
    await asBot(room.url, "Cy", chatter("later", 20));
    await expect(said("later 19.")).toBeAttached();
    expect(await atTop()).toBe(place);

    await line.cut();
    await asBot(room.url, "Di", chatter("missed", 250));
    line.mend();
    await expect(said("missed 249.")).toBeAttached();
    expect(await atTop()).toBe(place);
  });

  await test.step("earlier lines come in above the place", async () => {
    const oldest = (await log.locator(".line p > bdi").first().textContent()) ?? "";
    await scrollBack(50_000);
    await expect(said("early 150.")).toBeAttached();
    await expect(said(oldest)).toBeInViewport();
    await scrollBack(50_000);
    await expect(said("early 0.")).toBeAttached();
    await expect(button(page, "Earlier lines")).toBeHidden();
    await button(page, "Latest lines").click();
    await expect(said("missed 249.")).toBeInViewport();
    await expect(log.locator(".line")).toHaveCount(200);
  });

  await test.step("a filter reaches the start, and hides no unread message", async () => {
    await page.getByLabel("Search the log").fill("early 7.");
    await expect(log.locator(".line")).toHaveCount(50);
    await page.getByLabel("Search the log").clear();
    await page.getByLabel("Show", { exact: true }).selectOption("Rolls");
    await expect(log.locator(".line")).toHaveText([/Ann rolled 2d6/]);
    await button(page, "Close the panel").click();
    await asBot(room.url, "Ed", chatter("unread", 1));
    await expect(said("unread 0.")).toBeVisible();
    await button(page, /^Chat/).click();
    await expect(page.getByLabel("Show", { exact: true })).toHaveValue("Everything");
  });

  await test.step("a slip in a formula is explained beside it", async () => {
    await page.getByLabel("Message", { exact: true }).fill("/roll 2d");
    await page.keyboard.press("Enter");
    await expect(page.locator(".chat").getByRole("alert")).toContainText("cannot be rolled");
    await expect(page.getByLabel("Message", { exact: true })).toHaveValue("/roll 2d");
  });
});
