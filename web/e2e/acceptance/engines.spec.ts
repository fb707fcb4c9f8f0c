import { spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Scene, Vec3 } from "../../src/net";
import { test as base, expect } from "../fixtures";
import { firefox } from "../fixtures/engines/firefox";
import { Guest } from "../fixtures/engines/guest";
import { webkit } from "../fixtures/engines/webkit";

// Both play over the WebSocket: Firefox sends no WebRTC to loopback, and Debian builds WebKit without it.
const engines = [
  { name: "Firefox", start: firefox, program: "firefox-esr", leftButtonOnly: false },
  // Its driver never lets go of a right button, and makes a mouse of a finger.
  { name: "WebKit", start: webkit, program: "WebKitWebDriver", leftButtonOnly: true },
];

const viewport = { width: 800, height: 500 };

const scene: Scene = {
  name: "Engines",
  table: { width: 14, depth: 9 },
  seats: [{ seat: "white" }, { seat: "red" }],
  entities: [
    { id: "pawn", prefab: "pawn", position: [-3, 0.425, 0] },
    { id: "die", prefab: "d6", position: [4, 0.3, -2] },
    { id: "queen", prefab: "card", face: "QH", position: [-4, 0.01, -2] },
    { id: "ace", prefab: "card", face: "AS", hand: "white" },
    { id: "king", prefab: "card", face: "KH", hand: "white" },
  ],
};

/** The share of the pixels in which two pictures plainly differ. */
function difference(page: Page, pictures: Buffer[]): Promise<number> {
  return page.evaluate(
    async ([pictures, { width, height }]) => {
      const [one, other] = await Promise.all(
        pictures.map(async (picture) => {
          const bytes = Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0));
          const context = new OffscreenCanvas(width, height).getContext("2d");
          context.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0);
          return context.getImageData(0, 0, width, height).data;
        }),
      );
      let differing = 0;
      for (let n = 0; n < one.length; n += 4)
        if ([0, 1, 2].some((channel) => Math.abs(one[n + channel] - other[n + channel]) > 24)) differing++;
      return differing / (width * height);
    },
    [pictures.map((picture) => picture.toString("base64")), viewport] as const,
  );
}

for (const { name, start, program, leftButtonOnly } of engines) {
  const test = base.extend<{ guest: Guest }>({
    guest: async ({ server: _ }, use) => {
      const home = await mkdtemp(join(tmpdir(), "baize-engine-"));
      const stops = [() => rm(home, { recursive: true, force: true, maxRetries: 5 })];
      try {
        await use(new Guest(await start(home, (stop) => stops.unshift(stop))));
      } finally {
        for (const stop of stops) await stop();
      }
    },
  });

  test.describe(name, () => {
    const missing = [program, "Xvfb"].filter((each) => spawnSync("which", [each]).status !== 0);
    test.skip(missing.length > 0, `It needs ${missing.join(" and ")}.`);
    test.use({ everyFrame: true });

    test("joins, draws as Chromium does, drags, plays cards, touches and reconnects", async ({
      server,
      visit,
      guest,
      expectedErrors,
    }, info) => {
      expectedErrors.push(/WebSocket|ERR_CONNECTION/);
      const room = await server.room(scene);
      const connected = () => guest.until(() => window.baize?.status().state === "connected");
      const still = () =>
        guest.until(() => {
          const canvas = document.querySelector<HTMLCanvasElement>(".stage canvas");
          return window.baize.rendering().asleep && canvas.width === innerWidth;
        });

      await test.step("it joins", async () => {
        await guest.resize(viewport.width, viewport.height);
        await guest.driver.go(room.url);
        await guest.click(await guest.find("form input:not([type=radio])"));
        await guest.read(() => {
          window.faults = [];
          for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
            addEventListener(type, (event) =>
              window.faults.push(`${type}: ${event.message ?? event.reason ?? event.violatedDirective}`),
            );
        });
        await guest.type("Gil");
        await guest.click(await guest.find("label", "White"));
        await guest.click(await guest.find("button", "Join the table"));
        await connected();
        expect(await guest.read(() => window.baize.status())).toMatchObject({
          me: { name: "Gil", seat: "white" },
        });
      });

      await test.step("its picture is Chromium's", async () => {
        const twin = await visit((await server.room(scene)).url, { viewport, deviceScaleFactor: 1 });
        await twin.join("Gil", "White");
        await guest.until(() => !document.body.textContent.includes("WebRTC could not connect"));
        await still();
        await twin.still();
        const pictures = {
          [name]: Buffer.from(await guest.driver.screenshot(), "base64"),
          Chromium: await twin.page.screenshot(),
        };
        for (const [engine, picture] of Object.entries(pictures))
          await writeFile(info.outputPath(`${engine}.png`), picture);
        const share = await difference(twin.page, Object.values(pictures));
        console.log(`${name} differs from Chromium in ${(100 * share).toFixed(1)}% of its pixels`);
        expect.soft(share).toBeLessThan(0.04);
        await twin.page.close();
      });

      const { me } = await guest.read(() => window.baize.status());
      const ann = await (await visit(room.url)).join("Ann");
      const moves = async (to: Vec3, device: "mouse" | "touch") => {
        await guest.drag(await guest.spot("pawn"), await guest.spot(to), device);
        await ann.sees("pawn", [to[0], 0.425, to[2]], 0.2);
      };
      const faces = async () => (await ann.entities()).flatMap(({ face }) => face ?? []).sort();

      await test.step("it drags, and rolls a die", async () => {
        await moves([-1, 0, 1], "mouse");
        if (leftButtonOnly) {
          await guest.doubleClick(await guest.spot("die"));
        } else {
          await guest.click(await guest.spot("die"), "mouse", 2);
          await guest.click(await guest.find("[role=menuitem]", "Roll"));
        }
        await expect(ann.page.getByRole("log", { includeHidden: true })).toContainText(/Gil rolled \d/);
      });

      await test.step("it plays a card from its hand", async () => {
        expect(await faces()).toEqual(["QH"]);
        await guest.drag(await guest.find(".hand-card"), await guest.spot([1, 0, -1]));
        await expect.poll(faces).toHaveLength(2);
      });

      await test.step("it comes back after a restart", async () => {
        await server.stop();
        await guest.until(() => window.baize.status().state === "reconnecting");
        await server.start();
        await connected();
        await moves([-1, 0, 2], "mouse");
        expect(await guest.read(() => window.faults)).toEqual([]);
      });

      await test.step("it touches", async (step) => {
        step.skip(leftButtonOnly, "Its driver has no touch.");
        await moves([-3, 0, 1], "touch");
        await guest.click(await guest.spot("queen"), "touch");
        await guest.click(await guest.find(".touched-card"), "touch");
        await guest.until(() => !document.querySelector(".touched-card"));
      });

      await test.step("it keeps its seat in a reload", async () => {
        await guest.driver.go(room.url);
        await connected();
        expect((await guest.read(() => window.baize.status())).me).toMatchObject({
          id: me?.id,
          seat: "white",
        });
        await guest.find(".hand-card");
      });
    });
  });
}
