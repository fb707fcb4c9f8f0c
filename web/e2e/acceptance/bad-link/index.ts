import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { binary } from "../../fixtures/server";

const VISITOR = fileURLToPath(new URL("visitor.mjs", import.meta.url));

// A bot beside the server plays the lines that it is given, over a link with no delay or loss.
const SERVER = `
  "$BAIZE" serve --listen :8080 --data "$FOLDER/data" >&2 &
  until [ -s "$FOLDER/room" ]; do sleep 0.1; done
  if [ -s "$FOLDER/lines" ]; then
    "$BAIZE" bot "http://127.0.0.1:8080/r/$(cat "$FOLDER/room")" --transport websocket <"$FOLDER/lines" >&2
  fi
  wait`;

/** Runs a server and visitor.mjs in two network namespaces, and returns what the visitor saw. */
export async function acrossBadLink({ roundTrip, loss, botLines = [], ...job }) {
  const tools = process.env.BAIZE_TOOLS;
  if (!tools) throw new Error("Set BAIZE_TOOLS to the folder with with-bad-link, as make acceptance does.");
  const folder = await mkdtemp(join(tmpdir(), "baize-link-"));
  try {
    const files = { roomFile: join(folder, "room"), resultFile: join(folder, "result") };
    await writeFile(
      join(folder, "job"),
      JSON.stringify({ ...job, ...files, origin: "http://192.0.2.1:8080" }),
    );
    await writeFile(join(folder, "lines"), botLines.map((line) => JSON.stringify(line)).join("\n"));
    const env = {
      ...process.env,
      BAIZE: resolve(binary),
      FOLDER: folder,
      VISITOR,
    };
    const commands = [SERVER, 'node "$VISITOR" "$FOLDER/job"'];
    await promisify(execFile)(join(tools, "with-bad-link"), [`${roundTrip}`, `${loss}`, ...commands], {
      env,
      timeout: 200_000,
    });
    return JSON.parse(await readFile(files.resultFile, "utf8"));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
