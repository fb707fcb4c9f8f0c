import type { Vec3 } from "../../src/net";
import { expect, expectAccessible, type Player, test } from "../fixtures";
import { Fingers, phone } from "../fixtures/fingers";
import { Wearer } from "../fixtures/headset";
import { counterScene } from "../fixtures/scripted";

const [button, input, wave]: Vec3[] = [
  [1.2, 0.7, 0],
  [-1.2, 0.7, 0],
  [0, 0.7, 1.2],
];

const hears = ({ page }: Player, text: string) =>
  expect(page.getByRole("status", { name: "Broadcasts" }).locator("p").last()).toHaveText(text);

/** Waits until the code for controls has come, and the first button is under the mouse. */
async function pointsAtButton(player: Player): Promise<void> {
  await expect(async () => {
    await player.point(button);
    await expect(player.page.getByRole("tooltip")).toHaveText("Add one", { timeout: 500 });
  }).toPass();
}

test("every device uses the controls on a locked piece", async ({ server, visit }) => {
  const room = await server.room(counterScene(true));
  const visitor = await visit(room.url, { hasTouch: true, viewport: { width: 900, height: 600 } });
  const player = await (await Wearer.of(visitor)).join("Vera", "White");
  const { page } = player;
  await pointsAtButton(player);

  await test.step("mouse", async () => {
    await player.click(button);
    await hears(player, "Count 1");
    await player.click(button, "right");
    await hears(player, "Count 0");
    await expect(page.getByRole("menu")).toHaveCount(0);
    await player.click(wave);
    await hears(player, "White waved");
    await player.click(input);
    await page.keyboard.type("1x2\n");
    await hears(player, "Gold 12");
  });

  await test.step("touch", async () => {
    const fingers = await Fingers.of(player);
    await fingers.tap(await player.spot(button));
    await hears(player, "Count 1");
    await fingers.press(await player.spot(button), () => hears(player, "Count 0"));
  });

  await test.step("keyboard", async () => {
    for (const key of ["]", "m", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await expect(page.getByRole("button", { name: "0: Add one" })).toBeFocused();
    await expectAccessible(page);
    await page.keyboard.press("Enter");
    await hears(player, "Count 1");
    for (const key of ["Escape", "m", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await hears(player, "Count 0");
  });

  await test.step("headset", async () => {
    await player.enter();
    await player.pick("Start playing");
    for (const [at, control, text] of [
      [button, "trigger", "Count 1"],
      [button, "a-button", "Count 0"],
      [wave, "trigger", "White waved"],
    ] as const) {
      await player.aim("right", at);
      await player.tap("right", control);
      await player.told(text);
    }
    await player.aim("right", input);
    await player.tap("right", "trigger");
    for (const key of ["3", "Done"]) await player.pick(key);
    await player.told("Gold 123");
  });
});

test("a button starts no drag, and goes with its piece", async ({ server, visit }) => {
  const player = await (await visit((await server.room(counterScene(false))).url)).join("Rita", "White");
  await pointsAtButton(player);
  await player.page.mouse.down();
  await player.point([4, 0.7, 2], 3);
  expect((await player.entity("box"))?.heldBy).toBeUndefined();
  await player.page.mouse.up();

  await player.drag("box", [-5, 0.5, 0]);
  await player.still();
  const [x, , z] = await player.position("box");
  await player.click([x + button[0], button[1], z]);
  await hears(player, "Count 1");
});

test("500 buttons take one draw call, and let the page sleep", async ({ server, visit }) => {
  const script = `function onLoad() self.addContextMenuItem("Fill", function()
      for n = 1, 500 do self.createButton{label = n, click_function = "onLoad", position = {n % 25 - 12, 1, n / 25}} end
      broadcastToAll("Filled")
    end) end`;
  const room = await server.room({
    entities: [{ id: "box", prefab: "block", position: [0, 0.5, 0], locked: true, script }],
  });
  const player = await (await visit(room.url)).join("Rita");
  const calls = async () => {
    await player.page.mouse.move(5, 200);
    await player.page.mouse.wheel(0, 10);
    const { frames } = await player.page.evaluate(() => window.baize.rendering());
    await player.page.mouse.wheel(0, -10);
    await player.page.waitForFunction((before) => window.baize.rendering().frames > before, frames);
    await player.still();
    return (await player.page.evaluate(() => window.baize.rendering())).calls;
  };
  const bare = await calls();
  await player.choose("box", "Fill");
  await hears(player, "Filled");
  expect(await calls()).toBe(bare + 1);
});

test("a panel that fills a phone leaves the toolbar free", async ({ server, visit }) => {
  const ui = `<Panel width="1900" height="1000" color="Black"><Button rectAlignment="LowerRight" width="200" height="80" onClick="far">Far</Button></Panel>`;
  const room = await server.room({
    entities: [],
    ui,
    script: `function far() broadcastToAll("Reached") end`,
  });
  const player = await (await visit(room.url, phone)).join("Rita");
  const { page } = player;
  const panels = page.getByRole("region", { name: "Game panels" });
  await expect(panels.getByText("Far")).toBeAttached();
  await (await Fingers.of(player)).swipe([
    { x: 300, y: 300 },
    { x: 40, y: 300 },
  ]);
  await expect.poll(() => panels.evaluate(({ scrollLeft }) => scrollLeft)).toBeGreaterThan(100);
  expect((await panels.getByRole("button").boundingBox())?.height).toBeGreaterThan(40);
  await panels.getByRole("button").tap();
  await hears(player, "Reached");
  await page.getByRole("button", { name: "Panels" }).tap();
  await expect(panels).toHaveCount(0);
});

test("a hotkey opens a dialog for its player, whose answer reaches the script", async ({ server, visit }) => {
  const script = `function onLoad() addHotkey("Ask", function(color, over)
      Player[color].showOptionsDialog("Paint " .. over.getName() .. "?", {"Ash", "Oak"}, 1, function(text) broadcastToAll(text) end)
    end) end`;
  const room = await server.room({
    entities: [{ id: "box", prefab: "block", label: "Shed", position: [0, 0.5, 0] }],
    script,
  });
  const player = await (await visit(room.url)).join("Rita");
  const { page } = player;
  await player.chooseInRoomMenu("Game keys…");
  await page.getByRole("button", { name: "Ask: None" }).click();
  await page.keyboard.press("j");
  await page.getByRole("button", { name: "Close" }).click();
  await player.point("box");
  await page.keyboard.press("j");
  await expect(page.getByRole("dialog")).toContainText("Paint Shed?");
  await page.getByLabel("Oak").check();
  await page.getByRole("button", { name: "OK" }).click();
  await hears(player, "Oak");
});

test("a script hears of hovering and of the number pad, and highlights a piece", async ({
  server,
  visit,
}) => {
  const script = `function onObjectHover(_, over) if over then over.highlightOn("Green") end end
    function onScriptingButtonDown(n, color) broadcastToAll(color .. " holds " .. n) end
    function onScriptingButtonUp(n) broadcastToAll("Let go of " .. n) getObjects()[1].highlightOff() end`;
  const room = await server.room({
    entities: [{ id: "box", prefab: "block", position: [0, 0.5, 0] }],
    script,
  });
  const player = await (await visit(room.url)).join("Rita", "Red");
  const { page } = player;
  const highlighted = () => page.evaluate(() => window.baize.outlined("highlighted"));
  await player.point("box");
  await expect.poll(highlighted).toEqual(["box"]);
  await page.keyboard.down("Numpad0");
  await hears(player, "Red holds 10");
  await page.keyboard.up("Numpad0");
  await hears(player, "Let go of 10");
  await expect.poll(highlighted).toEqual([]);

  await player.chooseInRoomMenu("Game keys…");
  await page.getByRole("button", { name: "Scripting key 2: Numpad 2" }).click();
  await page.keyboard.press("j");
  await page.getByRole("button", { name: "Close" }).click();
  await page.keyboard.press("j");
  await hears(player, "Let go of 2");
});

test("the first player sees what a game broadcasts as it starts", async ({ server, visit }) => {
  const room = await server.room({ entities: [], script: `function onLoad() broadcastToAll("Welcome") end` });
  const player = await visit(room.url);
  await Promise.all([hears(player, "Welcome"), player.join("Rita")]);
});

test("an error in the last line leaves that line in view", async ({ server, visit }) => {
  const room = await server.room({ entities: [], script: "\n".repeat(200) });
  const { page } = await (await visit(room.ownerUrl, { viewport: { width: 1100, height: 600 } })).join(
    "Olga",
  );
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await page.getByRole("button", { name: "Script", exact: true }).click();
  await page.getByRole("textbox", { name: "Lua" }).press("Control+End");
  await page.keyboard.type("whlie true");
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("list", { name: "Errors" })).toContainText("line 201");
  await expect(page.locator(".cm-activeLine")).toBeInViewport({ ratio: 0.9 });
});

test("an owner follows an error to its line, mends it, and loses no text on the way", async ({
  server,
  visit,
}) => {
  const script = `-- ${"long ".repeat(200_000)}\nfunction onLoad()\nerror("broken")\nend`;
  const room = await server.room({
    entities: [{ id: "box", prefab: "block", label: "Shed", position: [0, 0.5, 0], script }],
  });
  const player = await (await visit(room.ownerUrl, { viewport: { width: 1100, height: 600 } })).join("Olga");
  const { page } = player;
  const follow = async () => {
    if (!(await page.getByRole("tablist").isVisible()))
      await page.getByRole("button", { name: /^Chat/ }).click();
    await page.getByRole("tab", { name: "Console" }).click();
    await page
      .getByRole("button", { name: /broken/ })
      .first()
      .click();
    await expect(page.getByRole("textbox", { name: "Lua" })).toBeFocused();
  };
  const line = page.locator(".cm-activeLine");

  await follow();
  await expect(line).toHaveText(`error("broken")`);
  await page.keyboard.press("Shift+End");
  await page.keyboard.type(`broadcastToAll("Mended")`);
  await page.reload();
  await player.seated();
  await follow();
  await expect(line).toHaveText(`broadcastToAll("Mended")`);
  await page.keyboard.press("Control+s");
  await hears(player, "Mended");
  await expect(page.getByRole("button", { name: "Discard" })).toHaveCount(0);

  await page.getByRole("button", { name: "Close the panel" }).click();
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await page.getByRole("button", { name: "Script", exact: true }).click();
  await expect(page.getByRole("combobox", { name: "Script" })).toHaveValue("");
  await page.getByRole("button", { name: "XML" }).click();
  await page.getByRole("textbox", { name: "XML" }).click();
  await page.keyboard.type(`<Button width="90" height="30">New</Button>`);
  await page.getByRole("button", { name: "Apply and reload" }).click();
  await expect(page.getByRole("button", { name: "New", exact: true })).toBeAttached();
});
