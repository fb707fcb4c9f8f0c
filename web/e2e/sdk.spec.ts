import { execFile, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { expect, test } from "./fixtures";
import { binary } from "./fixtures/server";

test("the example bot runs in Node, greets a player and moves a piece", async ({ server }, info) => {
  const outfile = info.outputPath("greeter.mjs");
  const entryPoints = [fileURLToPath(new URL("../examples/greeter.ts", import.meta.url))];
  await build({ entryPoints, outfile, bundle: true, format: "esm" });
  const { url } = await server.room({ entities: [{ id: "pawn", prefab: "pawn", position: [0, 0.425, 0] }] });
  const ada = spawn(binary, ["bot", url, "--name", "Ada"]);
  try {
    const lines = createInterface(ada.stdout)[Symbol.asyncIterator]();
    await lines.next();

    const greeter = await promisify(execFile)(process.execPath, [
      "--experimental-websocket",
      outfile,
      url,
      "pawn",
    ]);
    expect(greeter.stdout).toContain("Greeter: Hello, Ada!");

    ada.stdin.write('{"type": "view", "settle": true}\n');
    const { entities, players } = JSON.parse((await lines.next()).value);
    expect(entities.find(({ id }) => id === "pawn").world.position[0]).toBeCloseTo(1, 1);
    expect(players.map(({ name }) => name)).toEqual(["Ada"]);
  } finally {
    ada.kill("SIGKILL");
  }
});
