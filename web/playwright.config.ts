import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

export default defineConfig({
  // Software rendering takes every core that there is.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  use: {
    viewport: { width: 640, height: 400 },
    // A quarter of the pixels to shade, with the same layout.
    deviceScaleFactor: 0.5,
    // A test that replaces an answer must see every request.
    serviceWorkers: "block",
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM || onPath,
      args: [
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-gpu-compositing",
        "--allow-loopback-in-peer-connection",
        "--disable-features=WebRtcHideLocalIpsWithMdns",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--disable-sync",
        "--no-first-run",
      ],
    },
  },
  projects: [
    { name: "browser", testDir: "e2e", testIgnore: ["**/acceptance/**", "**/screenshots/**"] },
    { name: "acceptance", testDir: "e2e/acceptance", timeout: 600_000 },
    {
      name: "screenshots",
      testDir: "e2e/screenshots",
      timeout: 600_000,
      expect: { timeout: 60_000 },
      use: { deviceScaleFactor: 1 },
    },
  ],
});
