import { expect, type Player, test } from "../fixtures";
import { dealt, holds } from "../fixtures/evening";
import { phone } from "../fixtures/fingers";
import { Network } from "../fixtures/network";

/** Copies the pawn, and gives how many pieces there are then. */
async function change(player: Player): Promise<number> {
  const count = async () => (await player.entities()).length;
  const before = await count();
  await player.point("pawn");
  await player.page.keyboard.press("Control+d");
  await expect.poll(count).toBe(before + 1);
  await player.page.keyboard.press("Escape");
  return before + 1;
}

/** Fires an event as the device would, and gives the milliseconds until the page has so many pieces. */
function catchUp({ page }: Player, event: string, pieces: number): Promise<number> {
  return page.evaluate(
    async ([event, pieces]) => {
      const began = performance.now();
      (event === "online" ? window : document).dispatchEvent(new Event(event));
      while (window.baize.status().state !== "connected" || window.baize.entities().length !== pieces)
        await new Promise((resolve) => setTimeout(resolve, 10));
      return performance.now() - began;
    },
    [event, pieces] as const,
  );
}

test("a phone is in sync within 2 s of a change of network, of a time without one, and of being unlocked", async ({
  server,
  visit,
  expectedErrors,
}) => {
  expectedErrors.push(/WebSocket/);
  const room = await server.room(dealt);
  const network = await Network.to(server.url);
  network.delay = 25;
  const ann = await (await visit(room.ownerUrl)).join("Ann", "White");
  const bo = await (await visit(network.link(`${room.url}?transport=websocket`), phone)).join("Bo", "Red");
  await bo.still();
  const { me } = await bo.status();
  const comesBack = async (event: string, pieces: number) => {
    const milliseconds = await catchUp(bo, event, pieces);
    console.log(`in sync ${Math.round(milliseconds)} ms after “${event}”`);
    expect(milliseconds).toBeLessThan(2000);
    expect((await bo.status()).me).toMatchObject({ id: me?.id, seat: "red" });
    await holds(bo, "KH");
  };

  await test.step("the old connection has died without a word", async () => {
    network.vanish();
    const pieces = await change(ann);
    network.appear();
    await comesBack("online", pieces);
  });

  await test.step("an attempt to reconnect hangs on a network that is gone", async () => {
    network.vanish();
    const pieces = await change(ann);
    await expect(bo.page.getByText("Reconnecting…")).toBeVisible();
    await ann.page.waitForFunction(() => window.baize.players().some(({ connected }) => !connected));
    network.appear();
    await comesBack("online", pieces);
  });

  await test.step("the page has stood still until the host gave it up", async () => {
    const session = await bo.page.context().newCDPSession(bo.page);
    await session.send("Debugger.enable");
    await session.send("Debugger.pause");
    network.vanish();
    const pieces = await change(ann);
    await ann.page.waitForFunction(() => window.baize.players().some(({ connected }) => !connected));
    network.appear();
    await session.send("Debugger.disable");
    await comesBack("visibilitychange", pieces);
  });
  network.close();
});

test("a tab that gets no frames stays in the game, and draws what it missed", async ({ server, visit }) => {
  const room = await server.room("chess");
  const ann = await (await visit(room.url)).join("Ann");
  const bo = await (await visit(room.url)).join("Bo");
  const show = await bo.page.evaluateHandle(() => {
    const request = requestAnimationFrame;
    const waiting: FrameRequestCallback[] = [];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    return () => {
      window.requestAnimationFrame = request;
      for (const callback of waiting) request(callback);
      document.dispatchEvent(new Event("visibilitychange"));
    };
  });
  await ann.drag("white-pawn-e", [0.5, 0.3, 0.5]);
  await expect.poll(async () => (await bo.entity("white-pawn-e"))?.local.position[2]).toBeCloseTo(0.5, 1);
  await ann.still();
  await show.evaluate((show) => show());
  await bo.sees("white-pawn-e", await ann.position("white-pawn-e"));
  expect((await bo.status()).state).toBe("connected");
});
