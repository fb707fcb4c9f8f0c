import { expect, test } from "@playwright/test";
import type { Vec3 } from "../../src/net";
import { Player } from "../fixtures/player";

interface Cluster {
  url: string;
  nodes: { pid: number; metrics: string }[];
}

const described = process.env.BAIZE_TEST_CLUSTER;
test.skip(!described, "acceptance/grip_test.go runs this beside a cluster");

async function nodeWithTheRoom({ nodes }: Cluster): Promise<number> {
  for (const { pid, metrics } of nodes) {
    const answer = await fetch(`http://${metrics}/metrics`).catch(() => undefined);
    if ((await answer?.text())?.includes("\nbaize_rooms_loaded 1\n")) return pid;
  }
  throw new Error("No node has the room.");
}

test("a player carries a welded assembly on through a drain and a crash", async ({ page, request }) => {
  const cluster: Cluster = JSON.parse(described ?? "");
  const created = await request.post(`${cluster.url}/api/rooms`, { data: { game: "workshop" } });
  const room = await created.json();
  await page.goto(room.url);
  const maker = await new Player(page).join("Ada");
  const me = (await maker.status()).me;
  await maker.choose("blue-block", "Attach to…");
  await maker.click("red-block");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await maker.choose("red-block", "Weld its parts");
  await expect.poll(() => maker.entity("blue-block")).toMatchObject({ effectiveBodyType: "welded" });

  /** As the host has it, and not as the page predicts. */
  const saved = async (id: string): Promise<{ position: Vec3; parent?: string }> => {
    const headers = { Authorization: `Bearer ${room.ownerToken}` };
    const scene = await (await request.get(`${cluster.url}/api/rooms/${room.id}/save`, { headers })).json();
    return scene.entities.find((entity: { id: string }) => entity.id === id);
  };
  const follows = async ([x, , z]: Vec3) => {
    const distance = async () => {
      const { position } = await saved("red-block");
      return Math.hypot(position[0] - x, position[2] - z);
    };
    await expect.poll(distance).toBeLessThan(1);
  };
  const part = await saved("blue-block");

  await maker.carry("red-block", [-4, 0, 6.2]);
  await follows([-4, 0, 6.2]);
  const steps: [NodeJS.Signals, Vec3][] = [
    ["SIGTERM", [0, 0, 6.2]],
    ["SIGKILL", [4, 0, 6.2]],
  ];
  for (const [signal, next] of steps) {
    const pid = await nodeWithTheRoom(cluster);
    process.kill(pid, signal);
    await expect.poll(() => nodeWithTheRoom(cluster).catch(() => pid)).not.toBe(pid);
    await maker.point(next, 2);
    await follows(next);
    expect(await maker.entity("red-block")).toMatchObject({ heldBy: me?.id });
    expect(await maker.status()).toMatchObject({ transport: "webrtc", me: { id: me?.id, seat: me?.seat } });
  }

  await maker.still();
  await page.mouse.up();
  await expect.poll(async () => (await maker.entity("red-block"))?.heldBy).toBeUndefined();
  await follows([4, 0, 6.2]);
  expect(await saved("blue-block")).toEqual(part);
});
