import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { build } from "esbuild";
import type { Scene } from "../src/net";
import { expect, type Player, test } from "./fixtures";
import { Fingers } from "./fixtures/fingers";
import { Wearer } from "./fixtures/headset";

const scene: Scene = { entities: [{ id: "gong", prefab: "block", position: [0, 0.5, 0] }] };

/** Serves the page's own code from now on, with the bell as one more line in its list of features. */
async function addBell(page: Page): Promise<void> {
  const { outputFiles } = await build({
    stdin: {
      resolveDir: fileURLToPath(new URL(".", import.meta.url)),
      contents: `
        import "../src/app/main";
        import { features } from "../src/app/features";
        import { bell } from "./fixtures/bell";
        features.push(bell);`,
    },
    outdir: "static",
    publicPath: "/static",

    loader: { ".css": "empty" },
    jsx: "automatic",
    jsxImportSource: "preact",
    bundle: true,
    splitting: true,
    format: "esm",
    write: false,
  });
  for (const { path, text } of outputFiles) {
    const name = basename(path) === "stdin.js" ? "main-*.js" : basename(path);
    await page.route(`**/static/${name}`, (route) =>
      route.fulfill({ body: text, contentType: "text/javascript" }),
    );
  }
}

const scriptsOf = ({ page }: Player) =>
  page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name)).then(String);

test("every device offers the actions of a feature that it does not know", async ({ server, visit }) => {
  const visitor = await visit((await server.room(scene)).url, { hasTouch: true });
  const { page } = visitor;
  await addBell(page);
  const player = await (await Wearer.of(visitor)).join("Vera");
  const fingers = await Fingers.of(player);
  const rung: string[] = [];
  const rings = async (what: string) => {
    rung.push(`Rang ${what}`);
    await expect(page.getByLabel("Rings").locator("li")).toHaveText(rung);
  };

  await test.step("it draws, and has not loaded what is still unused", async () => {
    await expect(page.locator("body")).toHaveAttribute("data-bell", "drawn");
    expect(await scriptsOf(player)).not.toContain("bell-words");
  });

  await test.step("mouse", async () => {
    await player.choose("gong", "Ring it");
    await rings("gong");
    expect(await scriptsOf(player)).toContain("bell-words");
    await player.choose([-3, 0, 0], "Ring here");
    await rings("the table");
    await player.chooseInRoomMenu("Ring for all");
    await rings("the room");
  });

  await test.step("keys", async () => {
    await player.point("gong");
    await page.keyboard.press("b");
    await rings("gong");
    await page.keyboard.press("m");
    await expect(page.getByRole("menu")).toBeFocused();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await rings("gong");
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog", { name: "Controls" })).toContainText("Ring it");
    await page.keyboard.press("Escape");
  });

  await test.step("touch", async () => {
    await fingers.hold(await player.spot("gong"));
    await page.getByRole("menuitem", { name: "Ring it" }).tap();
    await rings("gong");
  });

  await test.step("VR", async () => {
    await (await player.enter()).pick("Start playing");
    await player.ask("gong", "Ring it");
    await rings("gong");
    for (const label of ["Menu", "More", "Ring here"]) await player.pick(label);
    await rings("the table");
    await player.pick("Ring for all");
    await rings("the room");
    const { menu } = await page.evaluate(() => window.baize.headset.words());
    expect(menu.slice(menu.indexOf("Ring here"))).toEqual([
      ...[
        "Ring here",
        "Ring for all",
        "Wave",
        "Thumbs up",
        "Undo: nothing of yours",
        "Redo: nothing of yours",
      ],
      ...["Put on a blindfold", "Solid hands", "Controls", "Leave VR"],
    ]);
  });
});

test("the start page comes without the code of the table", async ({ server, visit }) => {
  const start = await visit(server.url);
  await expect(start.page.getByText("Bring your own game")).toBeVisible();
  expect(await scriptsOf(start)).not.toContain("set-table");
  const player = await (await visit((await server.room(scene)).url)).join("Ann");
  expect(await scriptsOf(player)).toContain("set-table");
});

test("code that cannot be fetched is reported", async ({ server, visit, expectedErrors }) => {
  expectedErrors.push(/Failed to load resource/);
  const player = await (await visit((await server.room(scene)).url)).join("Ann");
  const { page } = player;
  await page.route("**/static/invite-*.js", (route) => route.abort());
  await page.getByRole("button", { name: "Invite" }).click();
  await player.told("The invitation could not be loaded.");

  await page.route("**/static/set-table-*.js", (route) => route.abort());
  await page.reload();
  await expect(page.getByRole("heading", { name: "The table could not be loaded" })).toBeVisible();
  await page.unrouteAll();
  await page.getByRole("button", { name: "Reload" }).click();
  await player.seated();
});
