import { expect, test } from "./fixtures";

test("undo and Escape put back what a drag towed, and what it took out", async ({ server, visit }) => {
  const room = await server.room({
    entities: [
      { id: "horse", prefab: "block", position: [0, 0.5, 0] },
      { id: "cart", prefab: "block", position: [-2, 0.5, 0] },
      {
        id: "deck",
        prefab: "deck",
        position: [0, 0.02, -4],
        faceUp: false,
        contents: ["AS", "2S", "3S"].map((face) => ({ prefab: "card", face })),
      },
    ],
    joints: [{ kind: "rope", a: "horse", b: "cart", length: 3 }],
  });
  const player = await (await visit(room.url)).join("Ada");
  const endings = {
    undo: async () => {
      await player.page.mouse.up();
      await player.still();
      await player.page.keyboard.press("Control+z");
    },
    escape: async () => {
      await player.page.keyboard.press("Escape");
      await player.page.mouse.up();
    },
  };
  for (const end of Object.values(endings)) {
    await player.carry("horse", [6, 0, 0]);
    await expect.poll(async () => (await player.position("cart"))[0]).toBeGreaterThan(1);
    await end();
    await player.sees("horse", [0, 0.5, 0], 0.01);
    await player.sees("cart", [-2, 0.5, 0], 0.01);

    await player.carry("deck", [5, 0, -4]);
    await expect.poll(() => player.entity("deck")).toHaveProperty("count", 2);
    await end();
    await expect.poll(() => player.entity("deck")).toHaveProperty("count", 3);
    expect((await player.entities()).filter(({ prefab }) => prefab === "card")).toEqual([]);
  }
});
