import { expect, test } from "../fixtures";

const scene = {
  version: 1,
  seats: [{ seat: "white", label: "White" }],
  entities: [
    { id: "block", prefab: "block", position: [0, 0.5, 0] },
    { id: "stuck", prefab: "crate", position: [4, 0.5, 0], locked: true },
  ],
};

test("each player reads the host in their own language, and an English page fetches no templates", async ({
  server,
  visit,
}) => {
  const { url } = await server.room(scene);
  // The name is also a phrase of the host's, and must stay as it is.
  const chinese = await visit(url, { locale: "zh-CN" });
  await chinese.page.getByLabel("你的名字").fill("the block");
  await chinese.page.getByRole("button", { name: "加入牌桌" }).click();
  await chinese.seated();
  const english = await (await visit(url)).join("Ann");

  await chinese.point("block");
  await chinese.page.keyboard.press("Delete");
  await expect(chinese.page.getByRole("log")).toContainText("the block 删除了方块。");
  await expect(english.page.getByRole("log")).toContainText("the block deleted the block.");
  await chinese.page.getByTitle("撤销：删除方块").click();
  await expect(chinese.page.getByRole("log")).toContainText("the block 撤销了自己的操作：删除方块。");

  await chinese.drag("stuck", [4, 0, 3]);
  await expect(chinese.page.getByRole("status", { name: "消息" })).toContainText("木箱已锁定。请先解锁。");

  for (const [player, files] of [
    [english, 0],
    [chinese, 1],
  ] as const) {
    const fetched = await player.page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name),
    );
    expect(fetched.filter((name) => name.includes("host-words"))).toHaveLength(files);
  }
});
