import { readFile } from "node:fs/promises";
import { expect, expectAccessible, type Player, test } from "./fixtures";
import { artLoaded, clipLead, drop, dropAs, hueAt, pyramid, stripes } from "./fixtures/files";

const save = JSON.stringify({
  SaveName: "Three colours",
  SkyURL: "http://art.invalid/sky",
  ObjectStates: [
    {
      Name: "Deck",
      Transform: {
        posX: -6,
        posY: 1,
        posZ: 0,
        rotX: 0,
        rotY: 180,
        rotZ: 180,
        scaleX: 2,
        scaleY: 1,
        scaleZ: 2,
      },
      DeckIDs: [101, 100],
      CustomDeck: {
        1: {
          FaceURL: "http://art.invalid/faces",
          BackURL: "http://art.invalid/back",
          NumWidth: 2,
          NumHeight: 1,
        },
      },
    },
  ],
});

const decksOf = async (player: Player) => (await player.entities()).filter(({ prefab }) => prefab === "deck");

/** Draws the top card of a deck, plays it face up from the hand, and returns it. */
async function drawAndPlay(player: Player, deck: string) {
  const { page } = player;
  await player.point(deck);
  await page.keyboard.press("1");
  await page.getByRole("region", { name: "Your hand" }).locator("[aria-haspopup]").click();
  const played = async () =>
    (await player.entities()).filter(({ prefab, hand }) => prefab === "card" && !hand);
  const earlier = (await played()).map(({ id }) => id);
  await page.getByRole("menuitem", { name: "Play face up" }).click();
  await expect.poll(played).toHaveLength(earlier.length + 1);
  return (await played()).filter(({ id }) => !earlier.includes(id))[0];
}

test.use({ everyFrame: true });

test("a save and a spreadsheet are dropped on the page, and a card is played from each", async ({
  server,
  visit,
}) => {
  const ada = await visit(server.url);
  const { page } = ada;
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await expect(page.getByRole("button", { name: /Bring your own game/ })).toBeVisible();
  await drop(page, {
    "game.json": save,
    "httpartinvalidfaces.png": await stripes(page, "#00f", "#f00"),
    "httpartinvalidback.png": await stripes(page, "#00f"),
  });
  await ada.join("Ada");
  await expect(page.getByRole("dialog", { name: "Imported" })).toContainText(/2 cards.*background/is);
  await expectAccessible(page);
  await page.getByRole("button", { name: "To the table" }).click();

  await artLoaded(page, 1);
  const [deck] = await decksOf(ada);
  await expect.poll(async () => hueAt(page, await ada.spot(deck.id))).toBe("blue");
  const card = await drawAndPlay(ada, deck.id);
  expect(card.image).toEqual({ asset: expect.any(String) });
  await expect.poll(async () => hueAt(page, await ada.spot(card.id))).toBe("red");

  const sheet = (text: string) => ({ "spells.csv": `name;count;text\nFireball;3;${text}\n` });
  await drop(page, sheet("Deal 2."), await ada.spot([4, 0, 0]));
  await page.getByRole("dialog").getByText("Plain").click();
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await ada.told("Imported 1 piece, 3 cards.");
  const [spells] = (await decksOf(ada)).filter(({ id }) => id !== deck.id);
  const spell = await drawAndPlay(ada, spells.id);
  expect(spell).toMatchObject({ label: "Fireball", text: "Deal 2." });
  await drop(page, sheet("Deal 3."));
  const preview = page.getByRole("dialog", { name: /spells.csv/ });
  await expect(preview).toContainText(/3 cards changed.*Add as a new deck.*Fireball new text/s);
  await expectAccessible(page);
  expect(await ada.entity(spell.id)).toMatchObject({ text: "Deal 2." });
  await preview.getByRole("button", { name: "Update" }).click();
  await ada.told("Updated 3 cards.");
  expect(await ada.entity(spell.id)).toMatchObject({ text: "Deal 3." });

  const download = page.waitForEvent("download");
  await ada.chooseInRoomMenu("Download the room");
  expect(String(await readFile(await (await download).path()))).toMatch(/assets\/\w{64}\.png/);
  expect([...origins]).toEqual([server.url]);
});

test("a model's clips play in step for a late joiner, who can choose and pause one", async ({
  server,
  visit,
}) => {
  const room = await server.room({ entities: [] });
  const ada = await (await visit(room.ownerUrl)).join("Ada");
  await dropAs(ada.page, "Piece", pyramid());
  await artLoaded(ada.page, 1);
  const [{ id }] = (await ada.entities()).filter(({ model }) => model);
  const ben = await (await visit(room.url)).join("Ben");
  const apart = async () => {
    const [one, other] = await Promise.all([ada, ben].map(({ page }) => clipLead(page, id)));
    return Math.abs(one - other);
  };
  await expect.poll(apart).toBeLessThan(0.25);

  await ben.choose(id, "Choose an animation…");
  await ben.page.getByRole("button", { name: "Sink" }).click();
  await ben.choose(id, "Pause the animation");
  await expect
    .poll(() => ada.entity(id))
    .toMatchObject({ animation: { layers: { base: { state: "Sink", speed: 0 } } } });
  const paused = (await ada.entity(id))?.animation?.layers?.base.time ?? Number.NaN;
  for (const { page } of [ada, ben])
    await expect.poll(() => page.evaluate((id) => window.baize.art().clips[id], id)).toBeCloseTo(paused);
  await ada.still();
});
