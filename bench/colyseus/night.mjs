// A Colyseus server for a game night. It keeps no secrets, checks no rules and stores nothing. Like
// Baize, a room has no timer while nothing moves, and no step while its only moving pieces are held.
import { createServer } from "node:https";
import { matchMaker, Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Body } from "cannon-es";
import { work } from "./worker.mjs";
import { openWorld, Pose, pack } from "./world.mjs";

const between = (low, high) => low + Math.random() * (high - low);

class Table extends Room {
  onCreate({ table }) {
    const world = openWorld(table);
    const { state, bodies } = world;
    this.state = state;
    this.patchRate = null;
    this.autoDispose = false;
    let timer;
    const tick = () => {
      const stepped = world.step() | world.step();
      world.publish();
      if (!this.broadcastPatch() && !stepped) timer = clearInterval(timer);
    };
    const on = (type, handle) =>
      this.onMessage(type, (client, message) => {
        timer ??= setInterval(tick, 1000 / 30);
        handle(client, message, this.clients.indexOf(client) + 1);
      });

    on("point", ({ sessionId }, pose) => {
      if (!pose) state.pointers.delete(sessionId);
      else if (state.pointers.has(sessionId)) Object.assign(state.pointers.get(sessionId), pack(posed(pose)));
      else state.pointers.set(sessionId, new Pose(pack(posed(pose))));
    });
    on("grab", (client, i, seat) => {
      state.pieces[i].holder = seat;
      bodies[i].type = Body.KINEMATIC;
      client.send("ok");
    });
    on("carry", (_, [i, ...pose], seat) => {
      if (state.pieces[i].holder !== seat) return;
      bodies[i].position.set(...pose);
      Object.assign(state.pieces[i], pack(posed(pose)));
    });
    on("release", (client, [i, x, y, z]) => {
      state.pieces[i].holder = 0;
      Object.assign(bodies[i], { type: Body.DYNAMIC, aabbNeedsUpdate: true });
      bodies[i].position.set(x, y + 0.02, z);
      bodies[i].wakeUp();
      client.send("ok");
    });
    on("roll", (client) => {
      for (const die of bodies.slice(0, 2)) {
        die.wakeUp();
        die.velocity.set(between(-1, 1), between(8, 10), between(-1, 1));
        die.angularVelocity.set(between(-15, 15), between(-15, 15), between(-15, 15));
      }
      client.send("ok");
    });
  }
}

const posed = (pose) => ({ position: pose.slice(0, 3), rotation: pose.slice(3) });

await work(
  async ({ rooms, table, tls }) => {
    const transport = new WebSocketTransport({
      server: tls ? createServer(tls) : undefined,
      pingInterval: 1000,
      pingMaxRetries: 10,
    });
    const server = new Server({ transport, greet: false, gracefullyShutdown: false });
    server.define("table", Table);
    await server.listen(0, "127.0.0.1");
    const resident = process.memoryUsage.rss();
    const links = [];
    while (links.length < rooms) {
      const { roomId } = await matchMaker.createRoom("table", { table });
      links.push(`${tls ? "wss" : "ws"}://127.0.0.1:${transport.server.address().port}#${roomId}`);
    }
    return { links, resident };
  },
  (question) => {
    const { user, system } = process.cpuUsage();
    return question === "cpu" ? (user + system) * 1000 : { resident: process.memoryUsage.rss() };
  },
);
