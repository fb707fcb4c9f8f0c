import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import de from "../../src/language/de.json" with { type: "json" };
import zh from "../../src/language/zh.json" with { type: "json" };
import type { Scene } from "../../src/net";
import { expect, expectAccessible, type Player, test } from "../fixtures";
import { binary } from "../fixtures/server";

const scene: Scene = { entities: [{ id: "pawn", prefab: "pawn", position: [0, 0.5, 0] }] };

type Words = Record<string, string>;

async function join(player: Player, name: string, words: Words): Promise<void> {
  await player.page.getByLabel(words["Your name"]).fill(name);
  await player.page.getByRole("button", { name: words["Join the table"] }).click();
  await player.seated();
}

async function openLog({ page }: Player, words: Words) {
  const log = page.getByRole("log");
  if (!(await log.isVisible()))
    await page.getByRole("button", { name: new RegExp(`^${words.Chat}`) }).click();
  return log;
}

test("players in German and Chinese share a table with a bot that gets English", async ({
  server,
  visit,
}) => {
  const room = await server.room(scene);
  const jana = await visit(room.url, { locale: "de-DE" });
  await expect(jana.page.getByRole("button", { name: /^Deutsch.*Maschinell übersetzt/ })).toBeVisible();
  await expect(jana.page.locator("html")).toHaveAttribute("lang", "de");
  await join(jana, "Jana", de);
  const mei = await visit(room.url, { locale: "zh-CN" });
  await expect(mei.page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  await join(mei, "Mei", zh);

  const bot = spawn(binary, ["bot", room.url, "--name", "Bot"]);
  try {
    const answers = createInterface(bot.stdout)[Symbol.asyncIterator]();
    await answers.next();
    const ask = async (intent: object) => {
      bot.stdin.write(`${JSON.stringify(intent)}\n`);
      return JSON.parse((await answers.next()).value);
    };
    await jana.choose("pawn", "Sperren");
    await expect(await openLog(jana, de)).toContainText("Jana sperrt Bauer.");
    await expect(await openLog(mei, zh)).toContainText(
      zh["locked {piece}."].replace("{piece}", zh["the pawn"]),
    );
    expect(JSON.stringify(await ask({ type: "view" }))).toContain("Jana locked the pawn.");

    const locked = zh["{piece} is locked. Unlock it first."].replace("{piece}", zh["the pawn"]);
    for (const [player, refusal] of [
      [jana, "Bauer ist gesperrt. Hebe zuerst die Sperre auf."],
      [mei, locked],
    ] as const) {
      await player.point("pawn");
      await player.page.keyboard.press("Delete");
      await expect(player.page.locator(".toasts")).toContainText(refusal);
    }
    expect(await ask({ type: "delete", id: "pawn" })).toMatchObject({
      ok: false,
      message: "The pawn is locked. Unlock it first.",
    });
  } finally {
    bot.kill("SIGKILL");
  }

  await test.step("a change of language keeps the seat, and words the old lines anew", async () => {
    const before = await jana.status();
    await jana.page.getByRole("button", { name: "Raummenü" }).click();
    await jana.page.getByRole("menuitem", { name: "Sprache…" }).click();
    await expectAccessible(jana.page);
    await jana.page.getByRole("button", { name: "简体中文 机器翻译" }).click();
    await expect(jana.page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    await jana.seated();
    expect(before.me?.seat).toBeDefined();
    expect((await jana.status()).me).toMatchObject({ id: before.me?.id, seat: before.me?.seat });
    await expect(await openLog(jana, zh)).toContainText(zh["the pawn"]);
  });
});

test("the choice outlasts the visit, and reaches the page that waits for the server", async ({
  server,
  visit,
  expectedErrors,
}) => {
  const room = await server.room(scene);
  const { page } = await visit(room.url, { serviceWorkers: "allow" });
  await page.getByLabel("Your name").fill("Jana");
  await page.getByRole("button", { name: "English" }).click();
  await page.getByRole("button", { name: "Deutsch" }).click();
  await expect(page.getByLabel("Dein Name")).toHaveValue("Jana");
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));

  await page.goto(server.url);
  await expect(page.getByRole("heading", { name: "Neuen Tisch aufbauen" })).toBeVisible();
  expectedErrors.push(/ERR_CONNECTION_REFUSED/);
  await page.goto("about:blank");
  await server.stop();
  await page.goto(room.url);
  await expect(page.getByRole("heading", { name: "Warten auf den Server" })).toBeVisible();
  await server.start();
  await expect(page.getByLabel("Dein Name")).toBeVisible();
});

test("a catalogue that cannot be fetched leaves a whole page in English", async ({
  server,
  visit,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 502/);
  const player = await visit("about:blank", { locale: "de-DE" });
  await player.page.route("**/static/language-*", (route) => route.fulfill({ status: 502 }));
  await player.page.goto((await server.room(scene)).url);
  await player.told("Deutsch could not be loaded, so the page is in English.");
  await expect(player.page.locator("html")).toHaveAttribute("lang", "en");
  await player.join("Jana");
});

test.describe("under a base path", () => {
  test.use({ settings: { BAIZE_BASE_PATH: "/games" } });

  test("the start page finds its catalogue", async ({ server, visit }) => {
    const { page } = await visit(new URL("/games/", server.url).href, { locale: "de-AT" });
    await expect(page.getByRole("heading", { name: "Neuen Tisch aufbauen" })).toBeVisible();
  });
});

test("what is loaded on demand brings its sentences with it", async ({ server, visit }) => {
  const player = await visit((await server.room(scene)).url, { locale: "de" });
  await join(player, "Jana", de);
  const parts = () =>
    player.page.evaluate(() =>
      performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/language-de-[a-z]+/) ?? []),
    );
  expect(await parts()).toEqual(["language-de-first"]);
  await player.page.getByRole("button", { name: "Einladen" }).click();
  await expect(player.page.getByRole("dialog")).toContainText("Wer diesen Link hat, kann beitreten.");
  expect(await parts()).toEqual(["language-de-first", "language-de-later"]);
});

test("the admin's page, an import, a tab and the library come in the player's language", async ({
  server,
  visit,
}) => {
  const player = await visit(`${server.url}/admin`, { locale: "de" });
  const { page } = player;
  await expect(page.getByRole("heading", { name: de["This server has no admin"] })).toBeVisible();

  await page.goto(server.url);
  await page.getByRole("button", { name: de["Where are my saves?"] }).click();
  await expect(page.getByRole("dialog", { name: de["Find your saves"] })).toBeVisible();
  await page.reload();
  await page.locator("input[type=file]").setInputFiles({
    name: "pawn.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(scene)),
  });
  await join(player, "Jana", de);

  await page.getByRole("button", { name: de["room menu"] }).click();
  await page.getByRole("menuitem", { name: de["Turns, scores and teams"] }).click();
  await expect(page.getByRole("button", { name: de["Take turns…"] })).toBeVisible();
  await page.getByRole("button", { name: de["room menu"] }).click();
  await page.getByRole("menuitem", { name: de["Change the game…"] }).click();
  await expect(page.getByRole("dialog", { name: de.Library }).locator(".game-picture").first()).toBeVisible();
});
