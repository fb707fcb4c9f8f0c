// The players of internal/testing/crowd, on the Colyseus SDK. It ends if a drag is not seen by the next player.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { work } from "./worker.mjs";
import { unpack } from "./world.mjs";

const ROUND = 20_000;
const OWN_PIECES = [22, 27, 72, 77];

async function sweep([x, y, z], duration, show) {
  const start = performance.now();
  const timer = setInterval(() => {
    const angle = (2 * Math.PI * (performance.now() - start)) / duration;
    show([x + 1.5 * Math.sin(angle), y + 1.2, z + 1.5 - 1.5 * Math.cos(angle), 0, 0, 0, 1]);
  }, 1000 / 30);
  await sleep(duration);
  clearInterval(timer);
}

async function point(player) {
  await sweep([0, 0, 0], ROUND / 4, (pose) => player.send("point", pose));
  player.send("point");
}

async function drag(player, watcher, piece) {
  const home = unpack(player.state.pieces[piece]).position;
  let seen = false;
  player.send("grab", piece);
  await sweep(home, ROUND / 10, (pose) => {
    seen ||= unpack(watcher.state.pieces[piece]).position[1] > home[1] + 1;
    player.send("carry", [piece, ...pose]);
  });
  if (!seen) throw new Error(`nobody saw piece ${piece} being dragged`);
  player.send("release", [piece, ...home]);
}

async function every(share, act) {
  await sleep((share % 1) * ROUND);
  setInterval(act, ROUND);
  await act();
}

await work(
  async ({ links, plans, playing }) => {
    const rooms = [];
    for (const link of links) {
      const [address, id] = link.split("#");
      const players = await Promise.all(OWN_PIECES.map(() => new Client(address).joinById(id)));
      for (const player of players) player.onMessage("ok", () => {});
      while (!players.every(({ state }) => state?.pieces?.length)) await sleep(2);
      rooms.push(players);
    }
    for (const [i, players] of playing ? rooms.entries() : []) {
      every(plans[i].roll, () => players[0].send("roll"));
      for (const [seat, share] of plans[i].players.entries()) {
        every(share, () => point(players[seat]));
        every(share + 0.5, () => drag(players[seat], players[(seat + 1) % players.length], OWN_PIECES[seat]));
      }
    }
    return true;
  },
  () => true,
);
