import { execFile, spawn } from "node:child_process";
import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "../fixtures";
import { binary } from "../fixtures/server";

const web = fileURLToPath(new URL("../..", import.meta.url));

/** Each line fails to compile if the package's types are missing or loose. */
const MISTAKES = `import type { Client } from "baize-sdk";
import type { Voice } from "baize-sdk/voice";
declare const client: Client;
declare const voice: Voice;
// @ts-expect-error
client.send({ type: "draw", id: "deck", cuont: 2 });
// @ts-expect-error
client.replica.entities.get("die")?.valeu;
// @ts-expect-error
voice.join({ to: "nobody" });
`;

test("the packed SDK runs the example bot in a fresh project, with its types", async ({ server }) => {
  const cwd = await mkdtemp(join(tmpdir(), "baize-bot-"));
  const run = (command: string, ...args: string[]) =>
    promisify(execFile)(command, args, { cwd }).then(
      ({ stdout }) => stdout,
      (error) => Promise.reject(new Error(`${error.message}${error.stdout}`)),
    );
  const { url } = await server.room({ entities: [{ id: "pawn", prefab: "pawn", position: [0, 0.425, 0] }] });
  const ada = spawn(binary, ["bot", url, "--name", "Ada"]);
  try {
    const lines = createInterface(ada.stdout)[Symbol.asyncIterator]();
    await lines.next();

    await writeFile(join(cwd, "package.json"), '{"type": "module"}');
    const packed = await run("npm", "pack", "--silent", join(web, "sdk"));
    await run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${packed.trim()}`);
    await copyFile(join(web, "examples/greeter.ts"), join(cwd, "greeter.ts"));
    await writeFile(join(cwd, "mistakes.ts"), MISTAKES);
    const compilerOptions = {
      strict: true,
      module: "nodenext",
      lib: ["es2022"],
      types: ["node"],
      typeRoots: [join(web, "node_modules/@types")],
      skipDefaultLibCheck: true,
    };
    await writeFile(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions }));
    await run(process.execPath, join(web, "node_modules/typescript/bin/tsc"));

    const said = await run(process.execPath, "--experimental-websocket", "greeter.js", url, "pawn");
    expect(said).toContain("Greeter: Hello, Ada!");
    const voice = 'import("baize-sdk/voice").then(({ Voice }) => console.log(Voice.name))';
    expect(await run(process.execPath, "-e", voice)).toBe("Voice\n");

    ada.stdin.write('{"type": "view", "settle": true}\n');
    const { entities, players } = JSON.parse((await lines.next()).value);
    expect(entities.find(({ id }) => id === "pawn").world.position[0]).toBeCloseTo(1, 1);
    expect(players.map(({ name }) => name)).toEqual(["Ada"]);
  } finally {
    ada.kill("SIGKILL");
    await rm(cwd, { recursive: true });
  }
});
