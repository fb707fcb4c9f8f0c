// Greets everyone at a table, prints its log, and slides one piece a step to the side.
// In a project that has baize-sdk, or in Baize's folder web:
//
//   npx esbuild examples/greeter.ts --bundle --format=esm --outfile=dist/greeter.mjs
//   node --experimental-websocket dist/greeter.mjs ROOM_LINK PIECE_ID

import { Client } from "baize-sdk";

const [link = "", piece = ""] = process.argv.slice(2);
const client = new Client(link, { name: "Greeter" });

client.replica.on("playerJoined", (player) => {
  if (player.id !== client.playerId) void client.send({ type: "chat", text: `Hello, ${player.name}!` });
});
client.replica.on("log", (line) => console.log(line.chat ? `${line.name}: ${line.text}` : line.text));
await client.connect();

const grab = await client.send({ type: "grab", id: piece });
const pose = grab.ok ? client.replica.world(grab.target) : undefined;
if (grab.ok && pose) {
  for (let step = 0; step < 30; step++) {
    pose.position[0] += 1 / 30;
    client.streams.carry(grab.target, pose);
    await new Promise((resolve) => setTimeout(resolve, 1000 / 60));
  }
  await client.send({ type: "release", id: grab.target, position: pose.position, velocity: [0, 0, 0] });
} else if (!grab.ok) {
  console.error(grab.message);
  process.exitCode = 1;
}
await client.leave();
