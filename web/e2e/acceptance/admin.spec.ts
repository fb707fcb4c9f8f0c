import { expect, expectAccessible, test } from "../fixtures";

const ADMIN_KEY = "an-admin-key-for-tests";

test("a server with no admin key says so", async ({ server, visit }) => {
  const { page } = await visit(`${server.url}/admin`);
  await expect(page.getByRole("heading", { name: "This server has no admin" })).toBeVisible();
});

test.describe("a club's server", () => {
  test.use({ settings: { BAIZE_ADMIN_KEY: ADMIN_KEY, BAIZE_CREATE_KEY: "club", BAIZE_EXPIRY: "90d" } });

  test("its admin gives out a key, and looks after the rooms", async ({ server, visit, expectedErrors }) => {
    expectedErrors.push(/status of 40[34]/);
    for (const fields of [
      { game: "go", name: "<b>Old</b> go night" },
      { game: "chess", name: "W".repeat(80) },
    ]) {
      const request = {
        method: "POST",
        headers: { Authorization: "Bearer club" },
        body: JSON.stringify(fields),
      };
      expect((await fetch(`${server.url}/api/rooms`, request)).status).toBe(201);
    }
    const { page } = await visit(`${server.url}/admin`);
    const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
    const shownOnce = async (name: string) => {
      const value = await page.getByRole("dialog").getByRole("textbox", { name }).inputValue();
      await expectAccessible(page);
      await page.keyboard.press("Escape");
      return value;
    };
    const rows = page.getByRole("region", { name: "Rooms" }).getByRole("listitem");

    await page.getByLabel("Admin key").fill("club");
    await press("Sign in");
    await expect(page.getByRole("alert")).toHaveText("That is not this server's admin key.");
    await expectAccessible(page);
    await page.getByLabel("Admin key").fill(ADMIN_KEY);
    await press("Sign in");
    await expect(rows.last()).toContainText(/^<b>Old<\/b> go night.*KiB · Used just now, expires in 90 days/);
    await page.getByLabel("A member's name").fill("Ann");
    await press("Make a key");
    const key = await shownOnce("Key");

    const ann = await visit(server.url);
    await ann.page.getByRole("button", { name: /^Chess/ }).click();
    await ann.page.getByLabel("Key", { exact: true }).fill(key);
    await ann.page.keyboard.press("Enter");
    await ann.join("Ann", "White");

    await page.reload();
    await expect(rows.first()).toContainText(/^Chess.*In use · Made by Ann/);
    await page.getByRole("checkbox", { name: /go night/ }).click();
    await expect(rows.last()).not.toContainText("expires");
    await expect(page.getByRole("checkbox", { name: /go night/ })).toBeChecked();
    await expectAccessible(page);
    await page.setViewportSize({ width: 360, height: 800 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await test.step("a room that is found by its link keeps that link", async () => {
      await page.getByRole("searchbox").fill(`${server.url}/r/nothing`);
      await expect(page.getByText("No room matches that.")).toBeVisible();
      await page.getByRole("searchbox").fill(ann.page.url());
      await expect(rows).toHaveCount(1);
      await press("New owner link for Chess");
      await press("Replace the link");
      expect(await shownOnce("Owner link")).toContain(`${ann.page.url()}#owner=`);
    });

    await test.step("one whose link nobody has gets a second", async () => {
      await page.getByRole("searchbox").fill("ann");
      await press("New owner link for Chess");
      await press("Replace the link");
      const bo = await (await visit(await shownOnce("Owner link"))).join("Bo", "Black");
      const info = await (await fetch(ann.page.url().replace("/r/", "/api/rooms/"))).json();
      expect(info.players).toMatchObject([
        { name: "Ann", role: "player" },
        { name: "Bo", role: "owner" },
      ]);
      await bo.page.close();
    });

    await press("Revoke the key of Ann");
    await press("Revoke key");
    await press("Delete Chess");
    await press("Delete room");
    await expect(rows).toHaveCount(0);
    await expect(ann.page.getByRole("heading", { name: "This room has been deleted" })).toBeVisible();
    await ann.page.goto(server.url);
    await ann.page.getByRole("button", { name: /^Chess/ }).click();
    await expect(ann.page.getByRole("alert")).toContainText("revoked");

    await press("Sign out");
    await page.reload();
    await expect(page.getByLabel("Admin key")).toBeVisible();
  });
});
