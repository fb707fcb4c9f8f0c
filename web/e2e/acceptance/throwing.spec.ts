import { expect, test } from "../fixtures";
import { Network } from "../fixtures/network";

const scene = {
  table: { width: 30, depth: 16 },
  entities: [{ id: "block", prefab: "block", position: [-9, 0.5, 0] }],
};

test("a thrown piece flies before the host has heard of it, and ends where the host has it", async ({
  server,
  visit,
}) => {
  const room = await server.room(scene);
  const network = await Network.to(server.url);
  const ann = await (await visit(network.link(`${room.url}?transport=websocket`))).join("Ann");
  const { page } = ann;
  await ann.carry("block", [-8, 0, 0]);
  await expect.poll(async () => (await ann.entity("block"))?.heldBy).toBeDefined();
  await ann.still();

  const session = await page.context().newCDPSession(page);
  const path = await Promise.all([0, 1, 2, 3, 4, 4].map((n) => ann.spot([n * 0.4 - 8, 0, 0])));
  // The events carry their own times, so the flick is as fast on a slow machine.
  const start = Date.now() / 1000;
  const mouse = (type: "mouseMoved" | "mouseReleased", n: number) =>
    session.send("Input.dispatchMouseEvent", {
      type,
      ...path[n],
      button: "left",
      timestamp: start + n * 0.02,
    });
  for (let n = 0; n < 5; n++) await mouse("mouseMoved", n);
  const resume = network.stall();
  await mouse("mouseReleased", 5);
  await page.waitForFunction(() =>
    window.baize.entities().some(({ heldBy, drawn }) => heldBy && drawn.position[0] > -5.5),
  );
  resume();

  await expect(page.getByRole("log")).toContainText("Ann threw");
  await ann.still();
  const { position } = (await ann.entity("block")).local;
  expect(position[0]).toBeGreaterThan(-5.5);
  await ann.sees("block", position);
  network.close();
});
