// The Node.js side of bench/worker.go.
import { createInterface } from "node:readline";

/** Answers the first line of standard input with start, and each further one with answer. */
export async function work(start, answer) {
  // Standard output is for the answers alone.
  console.log = console.info = console.error;
  let respond = start;
  for await (const line of createInterface({ input: process.stdin })) {
    process.stdout.write(`${JSON.stringify(await respond(JSON.parse(line)))}\n`);
    respond = answer;
  }
  process.exit();
}
