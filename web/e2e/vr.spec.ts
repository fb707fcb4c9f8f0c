import type { Vec3 } from "../src/net";
import { expect, type Player, test } from "./fixtures";
import { type Button, Wearer } from "./fixtures/headset";

const soon = <T>(read: () => Promise<T>, message?: string) => expect.poll(read, { intervals: [50], message });
const plus = (a: Vec3, b: Vec3) => a.map((x, axis) => x + b[axis]) as Vec3;
const apart = (a: Vec3, b: Vec3) => Math.hypot(...a.map((x, axis) => x - b[axis]));

async function enterWorkshop(player: Player): Promise<Wearer> {
  const wearer = await (await (await Wearer.of(player)).join("Vera")).enter();
  await wearer.pick("Start playing");
  return wearer;
}

test("mouse, touch, ray, near grab and pinch take the same targets", async ({ server, visit }) => {
  const room = await server.room("workshop");
  const player = await (await Wearer.of(await visit(room.url, { hasTouch: true }))).join("Vera");
  const cdp = await player.page.context().newCDPSession(player.page);
  const picks: [why: string, picked: string, offset: Vec3, target: string][] = [
    ["a loose piece is itself", "red-block", [0, 0.3, 0], "red-block"],
    ["a part yields its assembly's root", "vehicle-bonnet", [0, 0.2, 0], "vehicle"],
    ["the lid comes alone", "lid", [0, 0.06, 0], "lid"],
    ["a locked ancestor stops the climb", "token", [0, 0.03, 0], "tray"],
  ];
  const withHand = (button: Button, place: "aim" | "reach") => ({
    take: async (_: string, at: Vec3) => {
      await player[place]("right", at);
      await player.press("right", button);
      await player.frames(26);
    },
    drop: () => player.letGo("right", button),
  });
  const inputs = {
    mouse: {
      take: (id: string) => player.point(id).then(() => player.page.mouse.down()),
      drop: () => player.page.mouse.up(),
    },
    touch: {
      // It moves at once, or it would be a long press.
      take: async (id: string) => {
        const { x, y } = await player.spot(id);
        await Promise.all([
          cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] }),
          cdp.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 20, y }] }),
        ]);
      },
      drop: () => cdp.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] }),
    },
    ray: withHand("trigger", "aim"),
    "near grab": withHand("squeeze", "reach"),
    pinch: withHand("pinch", "reach"),
  };
  for (const [name, { take, drop }] of Object.entries(inputs)) {
    if (name === "ray") await (await player.enter()).pick("Start playing");
    if (name === "pinch") await player.uses("hand");
    for (const [why, picked, offset, target] of picks) {
      await take(picked, plus(await player.position(picked), offset));
      await soon(() => player.holds(), `${name}: ${why}`).toEqual([target]);
      await drop();
      await soon(() => player.holds()).toEqual([]);
    }
  }

  await player.aim("right", "deck");
  await player.tap("right", "pinch");
  expect((await player.words()).menu, "a quick pinch opens the menu").toContain("Shuffle");
});

test("a headset and a desktop share the workshop", async ({ server, visit }) => {
  const room = await server.room("workshop");
  const desk = await (await visit(room.url)).join("Dan", "Zone keeper");
  const vera = await enterWorkshop(await visit(room.url));
  const figure = () => desk.page.evaluate(() => window.baize.avatars()[0]);

  await test.step("the desktop sees the head, the hands and their poses move", async () => {
    await vera.page.evaluate(() => wearer.device.position.set(0.2, 1.3, -0.1));
    await vera.reach("right", [3, 3, 3]);
    await vera.press("right", "squeeze");
    const { head } = await vera.view();
    const right = async () => (await figure()).hands.find(({ side }) => side === "right");
    await soon(async () => apart((await figure()).head.position, head)).toBeLessThan(0.05);
    await soon(async () => apart((await right())?.position ?? [0, 0, 0], [3, 3, 3])).toBeLessThan(1.5);
    await soon(async () => (await right())?.curls[2]).toBe(1);
    await vera.letGo("right", "squeeze");
  });

  await test.step("the headset sees the desktop player look at what they point at", async () => {
    const turn = () => vera.page.evaluate(() => window.baize.avatars()[0].head.rotation);
    const before = await turn();
    await desk.point([8, 0, 0]);
    await soon(turn).not.toEqual(before);
    await desk.choose([-5, 0, -1], "Wave");
    await vera.page.waitForFunction(() => window.baize.avatars()[0].gesture === "wave");
  });

  await test.step("the box is in one hand, and its lid in the other", async () => {
    const box = await vera.position("box");
    await vera.reach("left", plus(box, [0, -0.2, 0.8]));
    await vera.press("left", "squeeze");
    expect(await vera.felt("left")).toBe(0.5);
    await vera.reach("left", plus(box, [0, 1.8, 0.8]));
    await vera.reach("right", await vera.position("lid"));
    await vera.press("right", "squeeze");
    await vera.reach("right", plus(box, [0, 5, 0]));
    await soon(() => vera.holds()).toEqual(["box", "lid"]);
    await desk.sees("box", plus(box, [0, 2, 0]));
    await desk.sees("lid", plus(box, [0, 5, 0]));
    await vera.letGo("left", "squeeze");
    await vera.letGo("right", "squeeze");
    await desk.sees("box", box);
  });

  await test.step("a refusal is shown in the world, and felt", async () => {
    await vera.reach("right", await vera.position("dial"));
    await vera.press("right", "squeeze");
    await soon(async () => (await vera.words()).notice).toContain("“Board” is locked");
    expect(await vera.felt("right")).toBe(1);
    await vera.letGo("right", "squeeze");
  });

  await test.step("a die is thrown, and its roll is logged", async () => {
    await vera.reach("right", await vera.position("die"));
    await vera.press("right", "squeeze");
    await vera.reach("right", [-3, 2, -1]);
    await vera.frames(10);
    await vera.page.evaluate(async () => {
      const [x, y, z] = window.baize.headset.tip("right");
      const swing = wearer.move("right", [x + 0.14, y, z], 12);
      await wearer.frames(9);
      await Promise.all([wearer.set("right", "squeeze", 0), swing]);
    });
    await expect(desk.page.getByRole("log", { includeHidden: true })).toContainText(/Vera rolled \d/);
    expect((await desk.position("die"))[0]).toBeGreaterThan(0);
  });

  const cards = async (player: Player) => (await player.entities()).filter(({ prefab }) => prefab === "card");
  await test.step("a card is drawn and played from the menu, and is secret between", async () => {
    await vera.ask("deck", "Draw");
    await soon(() => cards(desk)).toMatchObject([{ hand: "white" }]);
    await soon(() => cards(vera)).toMatchObject([{ face: expect.stringMatching(/^[2-9TJQKA][CDHS]$/) }]);
    const [drawn] = await cards(vera);
    const [{ id, face }] = await cards(desk);
    expect(face).toBeUndefined();
    await soon(async () => apart(await vera.position(id), (await vera.view()).head)).toBeLessThan(7);
    await vera.ask(id, "Play face up");
    await soon(() => cards(desk)).toMatchObject([{ face: drawn.face }]);
  });

  await test.step("a card is pulled off the deck into the hand, and another is dealt", async () => {
    const inHand = async () => (await cards(desk)).filter(({ hand, face }) => hand === "white" && !face);
    await vera.reach("right", await vera.position("deck"));
    const fan = await vera.real(plus((await vera.view()).head, [0, -4.7, -4.2]));
    await vera.page.evaluate(
      (fan) => wearer.set("right", "trigger", 1).then(() => wearer.move("right", fan, 2)),
      fan,
    );
    await soon(() => vera.holds()).toHaveLength(1);
    await vera.letGo("right", "trigger");
    await soon(inHand).toHaveLength(1);
    const [card] = (await cards(vera)).filter(({ hand }) => hand);
    const atFan = await vera.position(card.id);
    const preview = async () => (await vera.words()).card;
    await vera.reach("right", atFan);
    await vera.page.evaluate(() => wearer.set("right", "squeeze", 1));
    await soon(() => vera.holds()).toHaveLength(1);
    await vera.reach("right", plus(atFan, [6, 0, 0]));
    await soon(preview).toBe("Play face up, for all to see");
    // 15 cm from the fan is a slip, and shows nothing.
    await vera.reach("right", plus(atFan, [2.4, 0, 0]));
    await soon(preview).toBe("");
    await vera.letGo("right", "squeeze");
    await soon(() => vera.holds()).toHaveLength(0);
    await soon(inHand).toHaveLength(1);
    await vera.ask("deck", "Deal…");
    await vera.pick("One more");
    await vera.pick("Deal");
    await soon(inHand).toHaveLength(3);
  });

  await test.step("pieces are attached and added from the menu", async () => {
    await vera.ask("blue-block", "Attach to…");
    await vera.aim("right", "red-block");
    await vera.tap("right", "trigger");
    await vera.pick("Weld");
    await soon(() => desk.entity("blue-block")).toMatchObject({ effectiveBodyType: "welded" });
    for (const label of ["Menu", "Add", "Dice", "D20", "×"]) await vera.pick(label);
    await soon(async () => (await desk.entities()).map(({ prefab }) => prefab)).toContain("d20");
  });

  await test.step("solid hands bump a loose piece", async () => {
    const block = await vera.position("yellow-block");
    for (const label of ["Menu", "More", "Solid hands", "×"]) await vera.pick(label);
    await soon(async () => (await vera.status()).me?.solidHands).toBe(true);
    await vera.aim("left", plus(block, [0, 0, 1.5]));
    await vera.frames(10);
    await vera.reach("left", plus(block, [0, -1, 1.5]), 15);
    await vera.reach("left", plus(block, [0, -1, -1]), 30);
    await soon(async () => apart(await desk.position("yellow-block"), block)).toBeGreaterThan(0.5);
  });

  await test.step("seated in the vehicle, the view rides along", async () => {
    await vera.ask("vehicle-seat-1", "Sit here");
    // Both are read in one frame, since the vehicle may be moving.
    const fromSeat = async () => {
      const [head, seat] = await vera.page.evaluate(() => [
        window.baize.headset.view().head,
        window.baize.drawn("vehicle-seat-1").position,
      ]);
      return apart(head, seat);
    };
    await soon(fromSeat).toBeLessThan(1.2);
    const { head } = await vera.view();
    await desk.drag("vehicle-bonnet", [4, 0, -1.5]);
    await soon(async () => apart((await vera.view()).head, head)).toBeGreaterThan(2);
    expect(await fromSeat()).toBeLessThan(1.2);
    await soon(async () => apart((await figure()).head.position, (await vera.view()).head)).toBeLessThan(
      0.05,
    );
  });

  await test.step("leaving VR brings the page back", async () => {
    // A hand that touches a piece ignores the menu. The vehicle is all around her, and must have stopped.
    await desk.still();
    await vera.tap("right", "b-button");
    await vera.pick("More", "trigger", 0.25);
    await soon(async () => (await vera.words()).menu).toContain("Leave VR");
    const leave = await vera.page.evaluate(() => window.baize.headset.button("Leave VR"));
    await vera.aimReal("right", leave);
    await vera.page.evaluate(() => wearer.input("right").updateButtonValue("trigger", 1));
    await soon(async () => (await vera.status()).me).toMatchObject({ device: "desktop" });
    await vera.page.getByRole("button", { name: "Stand up" }).click();
    await soon(() => vera.page.evaluate(() => window.baize.reach("lid"))).toBeDefined();
  });
});

test("the player turns, teleports, scales and recentres, in passthrough too", async ({ server, visit }) => {
  const player = await visit((await server.room({ entities: [] })).url);
  const vera = await (await (await Wearer.of(player)).join("Vera")).enter("Passthrough");
  await vera.pick("Start playing");
  const home = await vera.view();
  expect(home).toMatchObject({ zoom: 1, height: expect.closeTo(0.75), yaw: expect.closeTo(0) });
  expect(apart(await vera.real([0, 0, 0]), await vera.real([1, 0, 0]))).toBeCloseTo(0.0635, 4);

  await vera.stick("right", 1, 0);
  await vera.stick("right", 0, 0);
  expect(await vera.view()).toMatchObject({ yaw: expect.closeTo(-Math.PI / 6) });
  expect(apart((await vera.view()).head, home.head)).toBeCloseTo(0);

  await vera.aim("right", [-6, 0, 2]);
  await vera.stick("right", 0, -1);
  await vera.stick("right", 0, 0);
  expect(apart((await vera.view()).head, [-6, home.head[1], 2])).toBeCloseTo(0);

  await vera.moveReal("left", [-0.1, 1.2, -0.4]);
  await vera.moveReal("right", [0.1, 1.2, -0.4]);
  for (const side of ["left", "right"] as const) await vera.press(side, "squeeze");
  await vera.moveReal("right", [0.3, 1.2, -0.4]);
  for (const side of ["left", "right"] as const) await vera.letGo(side, "squeeze");
  expect((await vera.view()).zoom).toBeCloseTo(2);

  await vera.tap("left", "thumbstick");
  expect(apart((await vera.view()).head, home.head)).toBeCloseTo(0);
  await vera.uses("hand");
  for (const label of ["Menu", "Raise the table", "Recentre"]) await vera.pick(label, "pinch");
  expect((await vera.view()).height).toBeCloseTo(0.8);

  for (const label of ["Seats", "Green: free", "Read", "Chat"]) await vera.pick(label, "pinch");
  await soon(async () => (await vera.words()).menu.join(" ")).toContain("Vera took the green seat");
  expect((await vera.view()).head[2]).toBeCloseTo(-home.head[2]);
});

test("without VR the button says why, and what to do", async ({ server, visit }) => {
  const player = await (await visit((await server.room({ entities: [] })).url)).join("Ada");
  const { page } = player;
  const explanation = async () => {
    await page.getByRole("button", { name: "Enter VR" }).click();
    return page.getByRole("dialog", { name: "Play in VR" });
  };
  await expect(await explanation()).toContainText(/finds no headset|has no WebXR/);
  await page.keyboard.press("Escape");

  // Loopback counts as secure, so the page is told otherwise.
  await page.evaluate(() => Object.defineProperty(window, "isSecureContext", { value: false }));
  await page.route("**/api/server", (route) =>
    route.fulfill({ json: { origins: ["https://127.0.0.1:8443"] } }),
  );
  const dialog = await explanation();
  await expect(dialog).toContainText("plain HTTP");
  await expect(dialog.getByRole("link")).toHaveAttribute("href", /^https:\/\/127\.0\.0\.1:8443\/r\//);
});
