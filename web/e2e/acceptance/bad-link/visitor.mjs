// The client's end of a bad link: plays one scene in Chromium, and writes down what it saw.

import { readFile, writeFile } from "node:fs/promises";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { build } from "esbuild";

const job = JSON.parse(await readFile(process.argv[2], "utf8"));

/** Both ends start at once, so the first tries may find no server. */
async function createRoom() {
  for (let tries = 0; ; tries++) {
    try {
      const reply = await fetch(`${job.origin}/api/rooms`, {
        method: "POST",
        body: JSON.stringify(job.scene),
      });
      if (!reply.ok) throw new Error(await reply.text());
      return (await reply.json()).id;
    } catch (error) {
      if (tries === 100) throw error;
      await pause(200);
    }
  }
}

const id = await createRoom();
await writeFile(job.roomFile, id);
const entryPoints = [fileURLToPath(new URL("probe.mjs", import.meta.url))];
const script = (await build({ entryPoints, bundle: true, write: false })).outputFiles[0].text;
const browser = await chromium.launch(job.launchOptions);

async function join(spectate) {
  const page = await browser.newPage();
  await page.addInitScript(script);
  await page.goto(`${job.origin}/healthz`, { timeout: 120_000 });
  await page.evaluate((options) => probe.join(options), {
    link: `${job.origin}/r/${id}`,
    transport: job.transport,
    spectate,
  });
  return page;
}

const watcher = await join(true);
if (job.drag) {
  const holder = await join(false);
  const [seen] = await Promise.all([
    watcher.evaluate(() => probe.watch()),
    holder.evaluate((drag) => probe.drag(drag), job.drag),
  ]);
  await writeFile(job.resultFile, JSON.stringify(seen));
} else if (job.talk) {
  await (await join(false)).evaluate(() => probe.talk());
  await writeFile(
    job.resultFile,
    JSON.stringify(await watcher.evaluate((time) => probe.hear(time), job.talk)),
  );
} else {
  await writeFile(
    job.resultFile,
    JSON.stringify(await watcher.evaluate((time) => probe.listen(time), job.listen)),
  );
}
await browser.close();
