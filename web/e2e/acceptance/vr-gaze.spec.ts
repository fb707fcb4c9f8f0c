import { expect, test } from "../fixtures";
import { Gazer } from "../fixtures/gaze";
import { Wearer } from "../fixtures/headset";

const scene = {
  table: { width: 16, depth: 10 },
  entities: [
    { id: "block", prefab: "block", position: [-3, 0.5, 0] },
    { id: "other", prefab: "block", position: [3, 0.5, -2] },
    { id: "die", prefab: "d6", position: [0, 0.3, 2] },
  ],
};

for (const hands of [false, true]) {
  test(`gaze and pinch press, carry and throw, ${hands ? "with" : "without"} tracked hands`, async ({
    server,
    visit,
  }) => {
    const room = await server.room(scene);
    const vera = await (await (await Wearer.of(await visit(room.url))).join("Vera")).enter();
    const gazer = await Gazer.of(vera, { hands });
    const at = async (id: string) => vera.real(await vera.position(id));
    const holds = (...ids: string[]) => expect.poll(() => vera.holds(), { intervals: [50] }).toEqual(ids);
    const log = vera.page.getByRole("log", { includeHidden: true });

    await test.step("the quickest pinch presses a button, and opens a piece's menu", async () => {
      await gazer.pick("Start playing");
      expect((await vera.words()).menu).toEqual([]);
      await gazer.tap(await at("die"));
      await gazer.pick("Roll");
      await expect(log).toContainText(/Vera rolled \d/);
      await holds();
    });

    await test.step("a piece that is looked at follows the hand, which is not at the eyes", async () => {
      await gazer.pinch("right", await at("block"), [0.2, 0.95, 0.25]);
      await holds("block");
      const tip = await vera.page.evaluate(() => window.baize.headset.tip("right"));
      expect(tip).toEqual([0.2, 0.95, 0.25].map((x) => expect.closeTo(x)));
      await gazer.move("right", [-0.127, 0, 0]);
      await gazer.open("right");
      await holds();
      await vera.sees("block", [-5, 0.5, 0], 0.3);
    });

    await test.step("each hand holds a piece, and one that is lost puts its piece down", async () => {
      await gazer.pinch("left", await at("block"));
      await gazer.pinch("right", await at("other"));
      await holds("block", "other");
      await gazer.move("left", [0.03, 0, 0]);
      await gazer.open("left", { lost: true });
      await holds("other");
      await gazer.open("right");
      await holds();
    });

    await test.step("a pinch that opens on its way throws", async () => {
      await gazer.pinch("right", await at("other"));
      await gazer.move("right", [0.03, 0, 0]);
      await gazer.move("right", [-0.14, 0, 0], { throws: true });
      await expect(log).toContainText("Vera threw");
    });

    await test.step("between pinches nothing is pointed at", async () => {
      await vera.aim("right", "block");
      await vera.frames(6);
      expect(await vera.page.evaluate(() => window.baize.outlined("right hand"))).toEqual([]);
    });
  });
}
