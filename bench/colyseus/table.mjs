// A real Colyseus server and client on loopback, with the bytes between them counted.
import { once } from "node:events";
import { json } from "node:stream/consumers";
import { matchMaker, Room, Server } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { WebSocketTransport } from "@colyseus/ws-transport";

Encoder.BUFFER_SIZE = 1 << 20;

/** Runs a scene on the JSON of standard input, and prints what it returns. */
export async function main(scene) {
  // Standard output is for the result alone.
  console.log = console.info = console.error;
  const input = await json(process.stdin);
  const transport = new WebSocketTransport();
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  await server.listen(0, "127.0.0.1");
  const client = new Client(`ws://127.0.0.1:${transport.server.address().port}`);
  let rooms = 0;

  /** Opens a room with this state, and resolves once its clients hold it. */
  async function join(state, clients = 1) {
    const table = { bytes: 0 };
    const name = `table${rooms++}`;
    server.define(
      name,
      class extends Room {
        onCreate() {
          this.state = state;
          this.patchRate = null;
        }
        onJoin(peer) {
          const raw = peer.raw.bind(peer);
          peer.raw = (data, ...rest) => {
            table.bytes += data.length;
            raw(data, ...rest);
          };
        }
      },
    );
    const joined = await client.create(name);
    const changeAt = (peer) => new Promise((resolve) => peer.onStateChange.once(resolve));
    await changeAt(joined);
    const peers = [joined];
    while (peers.length < clients) {
      peers.push(await client.joinById(joined.roomId));
      await changeAt(peers.at(-1));
    }
    const room = matchMaker.getLocalRoomById(joined.roomId);
    table.replica = joined.state;
    /** Sends what changed, and resolves once the clients have applied it. */
    table.patch = async () => {
      if (room.broadcastPatch()) await Promise.all(peers.map(changeAt));
    };
    return table;
  }

  const result = await scene(input, join);
  process.stdout.end(JSON.stringify(result));
  await once(process.stdout, "finish");
  process.exit();
}
