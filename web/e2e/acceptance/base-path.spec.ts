import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "../fixtures";
import { rulebook, shows } from "../fixtures/books";
import { asBot } from "../fixtures/bot";
import { play } from "../fixtures/chess";
import { artLoaded, drop, dropAs } from "../fixtures/files";
import { freePort } from "../fixtures/server";

interface Proxy {
  origin: string;
  /** All that nginx has logged. It logs each request that is not under /games/. */
  log: string;
}

/** nginx with the manual's example, in which only the server's address is changed. */
const test = base.extend<{ nginx: Proxy }>({
  nginx: async ({ server }, use) => {
    const manual = await readFile(new URL("../../../docs/manual/self-hosting.md", import.meta.url), "utf8");
    const example = /```nginx\n(.*?)```/s.exec(manual)?.[1].replace("http://127.0.0.1:8080", server.url);
    const [folder, address] = [await mkdtemp(join(tmpdir(), "nginx-")), `127.0.0.1:${await freePort()}`];
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((n) => `${n}_temp_path ${n};`);
    await writeFile(
      join(folder, "nginx.conf"),
      `daemon off; master_process off; pid pid; error_log stderr warn; events {}
      http { access_log off; ${temporary.join(" ")} server { listen ${address}; root nothing; ${example} } }`,
    );
    const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
    const proxy = { origin: `http://${address}`, log: "" };
    child.stderr.on("data", (text) => {
      proxy.log += text;
    });
    try {
      await expect(() => fetch(`${proxy.origin}/games/healthz`)).toPass({ timeout: 20_000 });
      await use(proxy);
    } finally {
      if (child.kill("SIGKILL")) await once(child, "exit");
      await rm(folder, { recursive: true });
    }
  },
});

test.skip(spawnSync("nginx", ["-v"]).status !== 0, "needs nginx");
test.use({ settings: { BAIZE_BASE_PATH: "/games", BAIZE_TRUSTED_PROXY: "127.0.0.1" } });

test("browsers and a bot play behind nginx under /games/", async ({
  server,
  nginx,
  visit,
  expectedErrors,
}) => {
  const home = `${nginx.origin}/games/`;
  const ann = await visit(`${nginx.origin}/games`, { serviceWorkers: "allow" });
  const { page } = ann;
  await page.getByRole("button", { name: /^Chess/ }).click();
  await ann.join("Ann", "White");
  await page.getByRole("button", { name: "Invite" }).click();
  const link = await page.getByRole("textbox", { name: "Invite link" }).inputValue();
  await page.keyboard.press("Escape");
  expect(link).toMatch(new RegExp(`^${home}r/\\w+$`));
  expect(page.url()).toBe(link);

  const bo = await (await visit(`${link}?transport=websocket`)).join("Bo", "Black");
  await play(ann, bo, "e2e4");
  await play(bo, ann, "e7e5");
  expect(await ann.status()).toMatchObject({ transport: "webrtc" });
  await bo.page.close();
  await asBot(link, "Cy", [{ type: "chat", text: "Good luck" }]);

  await test.step("uploads, assets and workers are under the path", async () => {
    const model = await readFile(
      new URL("../../../internal/files/asset/testdata/ktx2.gltf", import.meta.url),
    );
    await dropAs(page, "Piece", { "ktx2.gltf": model });
    await artLoaded(page, 1);
    await drop(page, { "Rules.pdf": rulebook });
    await expect.poll(() => ann.entities()).toContainEqual(expect.objectContaining({ prefab: "book" }));
    await ann.still();
    await ann.choose((await ann.entities()).find(({ book }) => book)?.id ?? "", "Read");
    await shows(page, 1);
  });

  await test.step("the service worker waits for a server that is down", async () => {
    expectedErrors.push(/status of 502/);
    await page.evaluate(() => navigator.serviceWorker.ready);
    await page.goto("about:blank");
    await server.stop();
    await page.goto(link);
    await expect(page.getByRole("heading", { name: "Waiting for the server" })).toBeVisible();
    await server.start();
    await ann.seated();
  });

  await ann.chooseInRoomMenu("Start page");
  await expect(page).toHaveURL(home);
  await expect(page.getByRole("link", { name: /^Chess/ })).toHaveAttribute("href", link);
  expect(nginx.log, "requests outside the path, and room ids").toBe("");
});
