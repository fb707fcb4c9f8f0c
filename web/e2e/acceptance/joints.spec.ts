import type { Vec3 } from "../../src/net";
import { expect, test } from "../fixtures";
import { Fingers, phone } from "../fixtures/fingers";
import { Wearer } from "../fixtures/headset";
import { jointed } from "../fixtures/jointed";
import { Network } from "../fixtures/network";

const open: Vec3 = [0, 1.9, -1.44];

for (const [way, viewport] of Object.entries({
  upright: phone.viewport,
  sideways: { width: 760, height: 360 },
})) {
  test(`a finger opens a lid, and moves a board by its token, on a phone that is ${way}`, async ({
    server,
    visit,
  }) => {
    const player = await (await visit((await server.room(jointed)).url, { ...phone, viewport })).join("Ada");
    const fingers = await Fingers.of(player);
    await player.still();
    await fingers.swipe([await player.spot([0, 1.2, 0.7]), await player.spot([0, 3, -2.4])]);
    await player.sees("Lid", open);
    await player.sees("Box", [0, 0.5, 0]);
    await fingers.swipe([await player.spot([-4, 0.4, 0.5]), await player.spot([-4, 0, 2.5])]);
    await player.sees("Board", [-4.5, 0.1, 2], 0.3);
  });
}

test("in VR a lid opens, and nothing climbs over its partner or its load", async ({ server, visit }) => {
  const player = await (
    await (await Wearer.of(await visit((await server.room(jointed)).url))).join("Vera")
  ).enter();
  await player.pick("Start playing");

  await player.reach("right", [0, 1.2, 0.9]);
  await player.press("right", "squeeze");
  await player.frames(26);
  await player.reach("right", [0, 2.6, -2.2], 10);
  await player.sees("Lid", open);
  await player.letGo("right", "squeeze");
  await player.sees("Box", [0, 0.5, 0]);

  const picks: Record<string, Vec3> = { Token: [-4, 0.4, 0.5], Tray: [4, 0.1, 0.4], Box: [0, 1, 0.5] };
  for (const [id, at] of Object.entries(picks)) {
    const [, y] = await player.position(id);
    await player.aim("right", at);
    await player.press("right", "trigger");
    await player.frames(90);
    expect(await player.holds()).toEqual([id]);
    expect((await player.position(id))[1] - y, id).toBeLessThan(0.6);
    await player.letGo("right", "trigger");
  }
});

test("in VR a lid that is flicked open gets there", async ({ server, visit }) => {
  const room = await server.room(jointed);
  const network = await Network.to(server.url);
  const link = network.link(`${room.url}?transport=websocket`);
  const player = await (await (await Wearer.of(await visit(link))).join("Vera")).enter();
  await player.pick("Start playing");
  await player.reach("right", [0, 1.2, 0.9]);
  await player.press("right", "squeeze");
  await player.frames(26);
  // The host hears of the whole flick at once, as it would of a fast one.
  const resume = network.stall();
  await player.reach("right", [0, 2.6, -2.2], 10);
  await player.letGo("right", "squeeze");
  resume();
  await expect.poll(async () => (await player.entity("Lid"))?.heldBy).toBeUndefined();
  await player.sees("Lid", open, 0.15);
  network.close();
});
