import type { Scene } from "../../src/net";
import { expect, expectAccessible, type Player, test } from "../fixtures";
import { namesInHand } from "../fixtures/cards";
import { drop } from "../fixtures/files";
import { Server } from "../fixtures/server";

const faces = ["AS", "2S", "3S", "4S", "5S", "6S"];
const table: Scene = {
  version: 1,
  name: "Friday",
  entities: [
    { id: "pawn", prefab: "block", label: "Pawn", position: [-4, 0.5, 0] },
    {
      id: "deck",
      prefab: "deck",
      position: [4, 0.1, 0],
      faceUp: false,
      contents: faces.map((face) => ({ prefab: "card", face })),
    },
  ],
};
const desk = { viewport: { width: 960, height: 600 } };

const press = (player: Player, name: string) =>
  player.page.getByRole("button", { name, exact: true }).click();
const seen = async (player: Player) => (await player.entities()).flatMap(({ face }) => face ?? []).sort();

async function draw(player: Player): Promise<void> {
  const before = (await seen(player)).length;
  await player.point("deck");
  await player.page.keyboard.press("1");
  await expect.poll(async () => (await seen(player)).length).toBe(before + 1);
}

async function dragTimeline({ page }: Player, to: number): Promise<void> {
  const box = await page.getByRole("slider", { name: "Time" }).boundingBox();
  if (!box) throw new Error("The timeline is not shown.");
  await page.mouse.move(box.x + box.width - 5, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + to * box.width, box.y + box.height / 2, { steps: 8 });
  await page.mouse.up();
}

test("one player looks back while another plays, the owner rewinds, and the replay plays elsewhere", async ({
  server,
  visit,
}, info) => {
  const room = await server.room(table);
  const ann = await (await visit(room.ownerUrl, desk)).join("Ann");
  const bob = await (await visit(room.url, desk)).join("Bob");
  await draw(bob);
  await ann.drag("pawn", [-4, 0, 3]);
  await ann.still();
  const moved = await ann.position("pawn");

  await test.step("Bob scrubs back, and Ann plays on", async () => {
    await bob.chooseInRoomMenu("Look back…");
    await expect(bob.page.locator(".past-banner")).toContainText("The past");
    await dragTimeline(bob, 0);
    await bob.sees("pawn", [-4, 0.5, 0]);
    expect(await seen(bob)).toEqual([]);
    await draw(ann);
    await ann.drag("pawn", [0, 0, -3]);
    await ann.still();
    await expect(bob.page.getByRole("log")).toContainText("Ann drew");
    await bob.sees("pawn", [-4, 0.5, 0]);
    // The first change is that the pieces settled, when Ann came.
    for (const told of ["Ann took", "Bob drew"]) {
      await press(bob, "One change on");
      await expect(bob.page.getByRole("region", { name: "Timeline" })).toContainText(told);
    }
    expect(await seen(bob)).toEqual(["AS"]);
    await press(bob, "One change on");
    await bob.sees("pawn", moved);
    await expectAccessible(bob.page);
    await press(bob, "Back to the game");
    await bob.sees("pawn", await ann.position("pawn"));
    await bob.drag("pawn", [0, 0, 2]);
    await bob.still();
    await ann.sees("pawn", await bob.position("pawn"));
  });

  await test.step("Ann rewinds to a line of the log", async () => {
    await ann.page.keyboard.press("t");
    await ann.page.locator(".line", { hasText: "Ann moved" }).first().locator("time").click();
    await ann.sees("pawn", moved);
    await press(ann, "Rewind to here…");
    await expect(ann.page.getByRole("dialog")).toContainText("It shuffles the deck");
    await press(ann, "Rewind");
    await bob.told("Ann rewound the table");
    await bob.sees("pawn", moved);
    await expect(ann.page.getByRole("region", { name: "Timeline" })).toBeHidden();
    expect([await seen(ann), await seen(bob)]).toEqual([[], ["AS"]]);
  });

  const file = info.outputPath("replay.baize");
  await test.step("Ann opens the history, and downloads it", async () => {
    await ann.chooseInRoomMenu("Look back…");
    await press(ann, "Open, download or copy");
    await ann.page.getByRole("button", { name: "Open the history…" }).click();
    await press(ann, "Open the history");
    await expect.poll(() => seen(ann)).toEqual(["AS"]);
    await ann.page.getByLabel("Whose eyes").selectOption({ label: "Ann" });
    await expect.poll(() => seen(ann)).toEqual([]);
    await press(ann, "Open, download or copy");
    const download = ann.page.waitForEvent("download");
    await ann.page.getByRole("button", { name: "Download the replay" }).click();
    await (await download).saveAs(file);
    await Promise.all([ann, bob].map(({ page }) => page.close()));
  });

  const fresh = await Server.launch({});
  try {
    const cat = await visit(fresh.url, desk);
    await cat.page.locator("input[type=file]").setInputFiles(file);
    await cat.seated();
    await expect(cat.page.locator(".past-banner")).toContainText("Replay");
    await expect.poll(() => seen(cat), { intervals: [50] }).toEqual(["2S", "AS"]);
    await press(cat, "To the start");
    await cat.sees("pawn", [-4, 0.5, 0]);
    await press(cat, "New room from here");
    await cat.join("Cat");
    await cat.sees("pawn", [-4, 0.5, 0]);
    expect((await cat.entity("deck"))?.count).toBe(faces.length);
    await cat.page.close();
  } finally {
    await fresh.remove();
  }
});

test("an owner goes over another's hand, keeps the place through a restart, and is brought back by a drop", async ({
  server,
  visit,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_CONNECTION_REFUSED/);
  const room = await server.room({
    ...table,
    entities: [...(table.entities ?? []), { id: "king", prefab: "card", face: "KH", hand: "green" }],
  });
  const ann = await (await visit(room.ownerUrl, desk)).join("Ann");
  const { page } = ann;
  const eyes = page.getByLabel("Whose eyes");
  const holds = (...cards: string[]) => expect.poll(() => namesInHand(ann)).toEqual(cards);
  await draw(ann);
  await ann.still();
  await draw(ann);

  await test.step("the keys work after a jump from the log", async () => {
    await page.keyboard.press("t");
    await page.locator(".chat.open .line", { hasText: "Ann drew" }).last().locator("time").click();
    await expect(page.locator(".past-banner")).toBeVisible();
    await page.keyboard.press("ArrowLeft");
    await holds("AS");
  });

  await test.step("the hand across the table is clear of the sign, and comes to hand with its eyes", async () => {
    await press(ann, "Open, download or copy");
    await page.getByRole("button", { name: "Open the history…" }).click();
    await press(ann, "Open the history");
    await expect.poll(() => seen(ann)).toEqual(["AS", "KH"]);
    const [sign, across] = await Promise.all(
      [".past-banner", ".other-hand"].map((part) => page.locator(part).boundingBox()),
    );
    expect(across?.y).toBeGreaterThanOrEqual(sign ? sign.y + sign.height : Number.NaN);
    await eyes.selectOption("green");
    await holds("KH");
    await expect(page.locator(".other-hand")).toHaveAttribute("aria-label", "Ann holds 1 card");
  });

  await test.step("a restart keeps the moment, the eyes and the speed", async () => {
    await press(ann, "Speed: 1 times");
    await server.stop();
    await expect.poll(async () => (await ann.status()).state).toBe("reconnecting");
    await holds("KH");
    await server.start();
    await ann.seated();
    await expect(eyes).toHaveValue("green");
    await expect(page.getByRole("button", { name: "Speed: 2 times" })).toBeVisible();
    await expect(page.locator(".other-hand")).toHaveAttribute("aria-label", "Ann holds 1 card");
  });

  await test.step("nothing acts on the table unseen", async () => {
    await page.getByRole("button", { name: "room menu" }).click();
    await expect(page.getByRole("menu")).toContainText("Invite friends");
    await expect(page.getByRole("menu")).not.toContainText(/saves|set-up|Reset|Import|Download|edit mode/);
    await page.keyboard.press("Escape");
    await drop(page, { "cards.csv": "name,text\nFox,Bite.\n" });
    await page
      .getByRole("dialog", { name: /The cards of/ })
      .getByRole("button", { name: "Cancel" })
      .click();
    await expect(page.getByRole("region", { name: "Timeline" })).toHaveCount(0);
    await holds("AS", "2S");
  });
});
