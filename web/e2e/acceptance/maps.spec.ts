import type { Page } from "@playwright/test";
import type { MapTile, Scene, Vec3 } from "../../src/net";
import { expect, expectAccessible, type Player, test } from "../fixtures";
import { button } from "../fixtures/evening";
import { drop, hueAt, stripes } from "../fixtures/files";
import { Fingers, phone } from "../fixtures/fingers";
import { Wearer } from "../fixtures/headset";
import { record } from "../fixtures/record";

const desktop = { viewport: { width: 1100, height: 680 } };
const sketchesOf = ({ page }: Player) => page.evaluate(() => window.baize.sketches());
const find = async (player: Player, prefab: string) =>
  (await player.entities()).find((entity) => entity.prefab === prefab)?.id ?? "";

async function stroke(player: Player, from: Vec3, ...through: Vec3[]): Promise<void> {
  await player.point(from);
  await player.page.mouse.down();
  for (const point of through) await player.point(point, 2);
  await player.page.mouse.up();
}

/** Two rooms of 6 by 8 cells, a green one on the left and a red one on the right, with a door between. */
async function twoRooms(page: Page): Promise<string> {
  const line = (...ys: number[]) => ys.map((y) => ({ x: 6, y }));
  return JSON.stringify({
    resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: 12, y: 8 }, pixels_per_grid: 10 },
    line_of_sight: [line(0, 3), line(5, 8)],
    portals: [{ bounds: line(3, 5), closed: true }],
    image: (await stripes(page, "green", "red")).toString("base64"),
  });
}

test.describe(() => {
  test.use({ everyFrame: true });

  test("a game master brings a map, a figure walks through its door, and a phone draws an arrow", async ({
    server,
    visit,
  }) => {
    const room = await server.room({
      table: { size: [24, 16] },
      entities: [
        { id: "hero", prefab: "fighter", label: "Hero", position: [-2.5, 0.65, 0.5] },
        { id: "dragon", prefab: "orc", label: "Dragon", position: [3.5, 0.625, -2.5] },
      ],
    });
    const max = await (await visit(room.ownerUrl, desktop)).join("Max");
    const ann = await (await visit(room.url)).join("Ann");
    const { page } = max;

    await test.step("the map comes under fog", async () => {
      await max.chooseInRoomMenu("Game master's tools");
      await page.getByRole("combobox", { name: "Game master" }).selectOption("Max");
      await expect.poll(async () => (await max.status()).me?.seat).toBe("black");
      await max.still();
      await drop(page, { "Crypt.dd2vtt": await twoRooms(page) }, await max.spot([0, 0, 0]));
      await button(page, "Add to this table").click();
      await expect.poll(() => find(max, "door")).not.toBe("");
      await expect
        .poll(async () => (await ann.entities()).filter(({ prefab }) => prefab !== "avatar"))
        .toEqual([]);
      await expectAccessible(page);
    });

    await test.step("a figure with sight uncovers its room", async () => {
      await max.choose("hero", "Health, marks and initiative…");
      await page.getByLabel("Sight in fog").fill("7");
      await page.getByLabel("Health", { exact: true }).fill("9");
      await page.getByText("Blessed").click();
      await expectAccessible(page);
      await button(page, "Save").click();
      await expect
        .poll(() => ann.entity("hero"))
        .toMatchObject({ health: { now: 9, max: 9 }, marks: ["Blessed"] });
      await expect.poll(async () => hueAt(ann.page, await ann.spot([-4, 0.1, 2.5]))).toBe("green");
      expect(await ann.entity("dragon")).toBeUndefined();
    });

    await test.step("it walks through the door, and a monster appears", async () => {
      await ann.click(await find(ann, "door"));
      await expect.poll(() => find(ann, "doorway")).not.toBe("");
      await ann.carry("hero", [1.5, 0.1, 0.5]);
      await expect.poll(() => ann.entity("dragon")).toBeDefined();
      await ann.still();
      await ann.page.mouse.up();
      await expect.poll(async () => (await max.position("hero"))[0]).toBeGreaterThan(0.5);
      await expect.poll(async () => hueAt(ann.page, await ann.spot([3.5, 0.1, 3]))).toBe("red");
    });

    await test.step("a phone draws an arrow, which the others see", async () => {
      const cy = await (await visit(room.url, phone)).join("Cy");
      await cy.chooseInRoomMenu("Draw");
      await button(cy.page, "Arrow").tap();
      await button(cy.page, "Colour").tap();
      await button(cy.page, "Blue").tap();
      await expectAccessible(cy.page);
      await (await Fingers.of(cy)).swipe([await cy.spot([-5, 0.1, -2]), await cy.spot([-2, 0.1, -2])]);
      for (const other of [ann, max])
        await expect
          .poll(() => sketchesOf(other))
          .toMatchObject([{ shape: "arrow", color: "#3f8ef5", parent: await find(max, "map") }]);
      await button(cy.page, /^Undo/).tap();
      await expect.poll(() => sketchesOf(ann)).toEqual([]);
    });

    await test.step("the game master builds a wall, takes it back, and blindfolds a player", async () => {
      const walls = async () => (await max.entities()).filter(({ prefab }) => prefab === "partition").length;
      const before = await walls();
      await button(page, "Wall").click();
      await stroke(max, [-5, 0.1, 3], [-1, 0.1, 3]);
      await expect.poll(walls).toBe(before + 2);
      await button(page, "Done").click();
      await page.keyboard.press("Control+z");
      await expect.poll(walls).toBe(before);
      await page.getByRole("checkbox", { name: "Ann" }).check();
      await expect.poll(() => ann.entities()).toEqual([]);
      await button(ann.page, "Take it off").click();
      await expect.poll(() => ann.entity("dragon")).toBeDefined();
    });
  });
});

/** How many pixels of a tile are lit: in all, and farther than `reach` from the dungeon's middle along X. */
function litPixels(page: Page, tile: MapTile, reach: number): Promise<[all: number, beyond: number]> {
  return page.evaluate(
    async ({ tile, reach }) => {
      const bitmap = await createImageBitmap(await (await fetch(`/api/assets/${tile.asset}`)).blob());
      const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      pen?.drawImage(bitmap, 0, 0);
      const data = pen?.getImageData(0, 0, bitmap.width, bitmap.height).data ?? [];
      const counts: [number, number] = [0, 0];
      for (let pixel = 0; 4 * pixel < data.length; pixel++) {
        const x = 24 * ((tile.column + (pixel % bitmap.width) / bitmap.width) / tile.columns - 0.5);
        if (data[4 * pixel] + data[4 * pixel + 1] + data[4 * pixel + 2] === 0) continue;
        counts[0]++;
        if (Math.abs(x) > reach) counts[1]++;
      }
      return counts;
    },
    { tile, reach },
  );
}

test("a player's browser gets no pixel, monster or wall from the parts of the dungeon that stay in the fog", async ({
  server,
  visit,
}) => {
  const room = await server.room("dungeon");
  const max = await (await visit(room.ownerUrl, desktop)).join("Max");
  const ann = await visit(room.url);
  const traffic = await record(ann.page);
  // A large message travels deflated, and can be read only as the page parses it.
  const parsed = await ann.page.evaluateHandle(() => {
    const [texts, parse] = [[] as string[], JSON.parse];
    JSON.parse = (text, reviver) => {
      texts.push(text);
      return parse(text, reviver);
    };
    return texts;
  });
  await ann.join("Ann");
  // The party stays in the two middle halls. The wings begin this far to either side of them.
  const wings = 6.4;

  await ann.click("door");
  await expect.poll(() => ann.entity("sentry")).toBeDefined();
  await ann.drag("fighter", [-0.5, 0.1, 1.5]);
  await expect.poll(async () => (await max.position("fighter"))[2]).toBeLessThan(2.5);
  await max.drag("chief", [9.5, 0.1, -3.5]);
  await max.choose("ghoul", "Wound by 1");
  await max.page.keyboard.press("Escape");
  await max.page.keyboard.press("b");
  await button(max.page, "Text").click();
  await max.click([-9, 0.1, 5]);
  await max.page.getByRole("textbox", { name: "Text" }).fill("Ambush");
  await button(max.page, "Write").click();
  await button(max.page, "Pen").click();
  await stroke(max, [-1, 0.1, 5], [1, 0.1, 5], [9, 0.1, 5]);
  await expect.poll(async () => (await sketchesOf(ann)).length).toBe(1);
  await ann.still();

  const heard = [await traffic(), ...(await parsed.jsonValue())].join("\n");
  const all = await max.entities();
  const hidden = all.filter(
    ({ drawn, prefab }) => Math.abs(drawn.position[0]) > wings && prefab !== "avatar",
  );
  expect(hidden.filter(({ prefab }) => prefab === "partition").length).toBeGreaterThan(20);
  expect(hidden.filter(({ prefab }) => prefab === "orc")).toHaveLength(4);
  for (const { id } of hidden) expect(heard).not.toContain(`"${id}"`);
  const map = all.find(({ id }) => id === "map")?.image?.asset ?? "";
  for (const secret of [map, "Ghoul", "Chief", "Ambush", "gmNotes"]) expect(heard).not.toContain(secret);
  expect(heard).toContain('"sentry"');
  expect((await sketchesOf(ann))[0].points.filter(([x]) => x > wings)).toEqual([]);

  const tiles = [...heard.matchAll(/\{"id":"map \d+"[^}]*\}/g)].map(([text]): MapTile => JSON.parse(text));
  const fetched = [...heard.matchAll(/\/api\/assets\/(\w+)/g)].map(([, name]) => name);
  expect(fetched.length).toBeGreaterThan(3);
  expect(tiles.map(({ asset }) => asset)).toEqual(expect.arrayContaining(fetched));
  const counts = await Promise.all(tiles.map((tile) => litPixels(ann.page, tile, wings)));
  expect(counts.filter(([lit, beyond]) => lit === 0 || beyond > 0)).toEqual([]);
});

test("5,000 sketches on the table and on 50 pieces add at most 10 draw calls", async ({ server, visit }) => {
  const entities: Scene["entities"] = Array.from({ length: 50 }, (_, n) => ({
    id: `tile-${n}`,
    prefab: "tile",
    position: [1.5 * (n % 10) - 7, 0.05, 1.5 * Math.floor(n / 10) - 3],
  }));
  const forms = [{}, {}, {}, {}, {}, {}, { shape: "arrow" }, { shape: "cone" }, { text: "Here" }];
  const records = Array.from({ length: 5000 }, (_, n) => {
    const on = n % 2 ? [`tile-${n % 49}`] : [];
    const points = [0, 0.3].map((along) => [along + Math.sin(n) / 2, 0.05, Math.cos(3 * n) / 2]);
    return {
      kind: "sketch",
      on,
      data: { id: `s${n}`, points, ...forms[n % forms.length], on: on.map(() => 0) },
    };
  });
  const calls = [];
  for (const scene of [{ entities }, { entities, records }]) {
    const player = await (await visit((await server.room(scene)).url)).join("Ann");
    await player.page.waitForLoadState("networkidle");
    await player.page.keyboard.press("+");
    await player.still();
    expect(await sketchesOf(player)).toHaveLength(scene.records?.length ?? 0);
    calls.push((await player.page.evaluate(() => window.baize.rendering())).calls);
  }
  console.log(`The sketches add ${calls[1] - calls[0]} draw calls.`);
  expect(calls[1] - calls[0]).toBeGreaterThan(0);
  expect(calls[1] - calls[0]).toBeLessThanOrEqual(10);
});

test("a stylus's stroke is seen as it is drawn, and outlives a restart with the fog and the game master's seat", async ({
  server,
  visit,
}) => {
  const room = await server.room("dungeon");
  const max = await (await visit(room.ownerUrl)).join("Max");
  const ann = await (await visit(room.url)).join("Ann");
  await ann.click("door");
  await expect.poll(() => ann.entity("sentry")).toBeDefined();

  await max.page.keyboard.press("b");
  await button(max.page, "Pen").click();
  const session = await max.page.context().newCDPSession(max.page);
  const stylus = async (type: "mousePressed" | "mouseMoved" | "mouseReleased", at: Vec3) =>
    session.send("Input.dispatchMouseEvent", {
      type,
      ...(await max.spot(at)),
      pointerType: "pen",
      button: "left",
      buttons: type === "mouseReleased" ? 0 : 1,
    });
  // Ink takes two draw calls.
  const calls = () => ann.page.evaluate(() => window.baize.rendering().calls);
  await max.point([-1, 0.1, 5]);
  await expect.poll(() => ann.page.evaluate(() => window.baize.pointers().length)).toBe(1);
  await ann.still();
  const before = await calls();
  await stylus("mousePressed", [-1, 0.1, 5]);
  let moves = 0;
  await expect
    .poll(async () => stylus("mouseMoved", [moves++ % 2, 0.1, 5]).then(calls), { intervals: [200] })
    .toBeGreaterThanOrEqual(before + 2);
  expect(await sketchesOf(ann)).toEqual([]);
  await stylus("mouseReleased", [1, 0.1, 5]);
  await expect.poll(async () => (await sketchesOf(ann)).length).toBe(1);
  const drawn = await sketchesOf(ann);

  for (const { page } of [max, ann]) await page.goto("about:blank");
  await server.stop();
  await server.start();
  for (const player of [ann, max]) {
    await player.page.goto(room.url);
    await player.seated();
  }
  expect((await max.status()).me?.seat).toBe("black");
  expect(await sketchesOf(ann)).toEqual(drawn);
  expect(await ann.entity("sentry")).toBeDefined();
  expect(await ann.entity("chief")).toBeUndefined();
});

test("a game master in a headset draws and reveals with a controller", async ({ server, visit }) => {
  const room = await server.room("dungeon");
  const vera = await (await (await Wearer.of(await visit(room.ownerUrl))).join("Vera")).enter();
  const sweep = async (from: Vec3, to: Vec3) => {
    await vera.aim("right", from);
    await vera.press("right", "trigger");
    await vera.aim("right", to);
    await vera.frames(8);
    await vera.letGo("right", "trigger");
  };
  await vera.pick("Start playing");
  await vera.tap("right", "b-button");
  for (const label of ["More", "Draw", "Pen"]) await vera.pick(label);
  await expect.poll(async () => JSON.stringify(await vera.words())).toContain("Drag to draw");
  await sweep([-2, 0.1, 6], [2, 0.1, 6]);
  await expect.poll(async () => (await sketchesOf(vera))[0]?.points.length).toBeGreaterThan(1);

  await vera.tap("right", "b-button");
  for (const label of ["Read", "Game master", "Reveal"]) await vera.pick(label);
  await sweep([8, 0.1, 3.5], [9, 0.1, 3.5]);
  await expect.poll(async () => (await vera.entity("sleeper"))?.inFog).toBeUndefined();
});
