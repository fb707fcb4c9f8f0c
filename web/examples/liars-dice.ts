// Referees one game of liar's dice for two, and prints the players' link. In a project that has baize-sdk,
// with the table.json of Baize's examples/liars-dice beside it:
//
//   npx esbuild liars-dice.ts --bundle --format=esm --platform=node --outfile=referee.mjs
//   node --experimental-websocket referee.mjs http://localhost:8080

import { readFileSync } from "node:fs";
import { Client, type Entity, type Intent } from "baize-sdk";

type Side = "red" | "blue";
const other = { red: "blue", blue: "red" } as const;

const made = await fetch(`${process.argv[2]}/api/rooms`, {
  method: "POST",
  body: readFileSync("table.json", "utf8"),
});
if (!made.ok) throw new Error(await made.text());
const room = (await made.json()) as { url: string; ownerUrl: string };
const client = new Client(room.ownerUrl, { name: "Referee", seat: "white" });
const { replica } = client;

let phase: "seating" | "rolling" | "bidding" | "over" = "seating";
let speaker: Side = "red";
/** 34 is three fours. */
let bid = 0;

async function must(intent: Intent): Promise<void> {
  const result = await client.send(intent);
  if (!result.ok) throw new Error(result.message);
}

function say(text: string): Promise<void> {
  console.log(text);
  return must({ type: "chat", text });
}

function dice(...sides: Side[]): Entity[] {
  return [...replica.entities.values()].filter(({ id }) => sides.some((side) => id.startsWith(`${side}-`)));
}

async function start(): Promise<void> {
  const seats = [...replica.players.values()].map(({ seat }) => seat);
  if (phase === "seating" && seats.includes("red") && seats.includes("blue")) await roll("red");
}

async function roll(opener: Side): Promise<void> {
  [phase, speaker, bid] = ["rolling", opener, 0];
  await must({ type: "batch", intents: dice("red", "blue").map(({ id }) => ({ type: "roll", id })) });
}

async function open(): Promise<void> {
  if (phase !== "rolling") return;
  phase = "bidding";
  await client.sync(true); // a die has a value once it lies still
  await ask();
}

/** Shows the bid that stands, and gives the speaker the turn. */
async function ask(): Promise<void> {
  await must({ type: "count", id: "bid", to: bid });
  await must({ type: "endTurn", to: speaker });
}

async function judge(): Promise<void> {
  if (phase !== "bidding" || replica.single("turns")?.seat === speaker) return;
  const said = Math.trunc(replica.entities.get("bid")?.value ?? 0);
  if (said === bid && bid > 0) return call();
  const [count, face] = [Math.floor(said / 10), said % 10];
  if (said > bid && count >= 1 && count <= dice("red", "blue").length && face >= 1 && face <= 6)
    [bid, speaker] = [said, other[speaker]];
  else await say(`${said} is no bid: raise ${bid}, or leave it to call.`);
  await ask();
}

async function call(): Promise<void> {
  await client.sync(true);
  const [count, face] = [Math.floor(bid / 10), bid % 10];
  const found = dice("red", "blue").filter(({ value }) => value === face).length;
  const loser = found < count ? other[speaker] : speaker;
  await say(`The bid was ${count} × ${face}, and there are ${found}: ${loser} loses a die.`);
  await must({ type: "delete", id: dice(loser)[0].id });
  if (dice(loser).length > 0) return roll(loser);
  phase = "over";
  await say(`The winner is ${other[loser]}.`);
  await must({ type: "score", seat: other[loser], by: 1 });
  await must({ type: "turns", on: false });
  await client.leave();
}

await client.connect();
// The turn comes back to the referee after each bid, so the game waits while it is away.
await must({ type: "turns", on: true, order: ["white"], enforce: true });
for (const { id } of dice("red", "blue")) await must({ type: "own", id, withLock: true });

// Each step waits for the one before.
let steps = Promise.resolve();
function next(step: () => Promise<void>): void {
  steps = steps.then(step);
}

replica.on("playerJoined", () => next(start));
replica.on("playerChanged", () => next(start));
replica.on("gameEvent", (event) => {
  if (event.kind === "rolled" && event.player === client.playerId) next(open);
  if (event.kind === "turn-began") next(judge);
});
// This stands for any event that a lost connection has swallowed.
replica.on("inSync", () => next(() => (phase === "rolling" ? open() : judge())));
console.log(room.url);
