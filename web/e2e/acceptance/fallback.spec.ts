import { createSocket } from "node:dgram";
import { once } from "node:events";
import { expect, test } from "../fixtures";

test("with UDP blocked, a browser is playing within 5 s", async ({ server, visit }) => {
  // Like a firewall, this port takes every packet and answers none.
  const wall = createSocket("udp4").bind(0, "127.0.0.1");
  await once(wall, "listening");
  let dropped = 0;
  wall.on("message", () => dropped++);
  try {
    const room = await server.room({ entities: [{ id: "pawn", prefab: "pawn", position: [0, 0.425, 0] }] });
    const player = await visit(room.url);
    const { page } = player;
    await page.evaluate((port) => {
      const accept = RTCPeerConnection.prototype.setRemoteDescription;
      RTCPeerConnection.prototype.setRemoteDescription = function ({ type, sdp }) {
        return accept.call(this, {
          type,
          sdp: sdp.replace(/ udp (\d+) \S+ \d+ typ/gi, ` udp $1 127.0.0.1 ${port} typ`),
        });
      };
      addEventListener("click", () => performance.mark("join"), true);
    }, wall.address().port);

    await player.join("Ada");
    const waited = await page.evaluate(() => performance.measure("joining", "join").duration);
    console.log(`seated ${Math.round(waited)} ms after pressing Join; ${dropped} packets dropped`);
    await player.drag("pawn", [3, 0, 2]);
    await player.sees("pawn", [3, 0.425, 2]);

    expect(dropped).toBeGreaterThan(0);
    expect((await player.status()).transport).toBe("websocket");
    expect(waited).toBeLessThan(5000);
  } finally {
    wall.close();
  }
});
