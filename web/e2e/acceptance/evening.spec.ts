import { expect, expectAccessible, type Player, test } from "../fixtures";
import { rulebook, shows } from "../fixtures/books";
import { dealToAll, handOf, namesInHand, spotInHand } from "../fixtures/cards";
import { play } from "../fixtures/chess";
import { button, setTick } from "../fixtures/evening";
import { drop } from "../fixtures/files";
import { Fingers, phone } from "../fixtures/fingers";

const desktop = { viewport: { width: 1100, height: 680 } };
const logOf = ({ page }: Player) => page.getByRole("log");
const tab = ({ page }: Player, name: string) => page.getByRole("tab", { name }).click();

async function say({ page }: Player, text: string): Promise<void> {
  await page.getByLabel("Message", { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("three friends play an evening in one room, and are back at their hands a week later", async ({
  server,
  visit,
}) => {
  const ann = await visit(server.url, desktop);
  const { page } = ann;
  await button(page, /^Chess/).click();
  await ann.join("Ann", "White");
  await button(page, "Invite").click();
  const link = await page.getByRole("textbox", { name: "Invite link" }).inputValue();
  await page.keyboard.press("Escape");
  const bo = await (await visit(link, desktop)).join("Bo", "Black");
  const cy = await (await visit(link, phone)).join("Cy");
  const fingers = await Fingers.of(cy);

  await test.step("chess with a clock", async () => {
    await button(page, "Add pieces").click();
    await page.getByRole("searchbox").fill("chess clock");
    await button(page, "Chess clock").click();
    await page.keyboard.press("Escape");
    const find = async () => (await ann.entities()).find(({ prefab }) => prefab === "chess-clock")?.id;
    await expect.poll(find).toBeDefined();
    const clock = (await find()) ?? "";
    await ann.still();
    await ann.choose(clock, "Set the time…");
    await page.getByLabel("Minutes").fill("0");
    await page.getByLabel("Seconds", { exact: true }).fill("20");
    await page.keyboard.press("Enter");
    const [x, y, z] = await ann.position(clock);
    await play(ann, bo, "e2e4");
    await ann.click([x - 0.8, y + 0.17, z]);
    await play(bo, ann, "e7e5");
    await bo.click([x + 0.8, y + 0.17, z]);
    await expect(logOf(cy)).toContainText("Ann moved “White pawn” from e2 to e4.");
    await expect(logOf(cy)).toContainText("The light side of the chess clock has run out", {
      timeout: 30_000,
    });
  });

  await test.step("a change to the team game", async () => {
    await ann.chooseInRoomMenu("Change the game…");
    await button(page, /^Spades/).click();
    await button(page, "Change the game").click();
    await expect(cy.page).toHaveTitle(/Spades/);
    await button(cy.page, "Take a seat").tap();
    await cy.page.getByRole("listitem").filter({ hasText: "West" }).getByRole("button").tap();
    await expect.poll(async () => (await cy.status()).me?.seat).toBe("red");
    await cy.page.keyboard.press("Escape");
    await expect(cy.page).toHaveTitle("Ann's turn · Spades · Baize");
    await button(page, "Chat").click();
    await tab(ann, "Game");
    await button(page, "Teams…").click();
    await button(page, "Two teams, seated in turn").click();
    await expect(page.getByLabel("Team of Bo")).toHaveValue("Sun");
    await expectAccessible(page);
    await button(page, "Done").click();
    await ann.still();
    await dealToAll(ann, 5);
    await button(page, "End turn").click();
    await expect(cy.page).toHaveTitle(/^Your turn/);
    await button(page, "A point to Bo").click();
    await expect(button(page, "Score of Bo: 1")).toBeVisible();
    await expectAccessible(page);
  });

  await test.step("a trade: the phone drags a card to a player, and another is taken at random", async () => {
    const [given] = await namesInHand(cy);
    const { x = 0, y = 0 } = (await cy.page.locator(".other-hand[data-seat=white]").boundingBox()) ?? {};
    await fingers.swipe([await spotInHand(cy, 0), { x: x + 15, y: y + 10 }]);
    await expect.poll(() => namesInHand(ann)).toContain(given);
    await bo.choose([-1, 0, -3.4], "Take a card at random…");
    await button(bo.page, "Ann, of 6 cards").click();
    await expect(handOf(bo)).toHaveCount(6);
    await expect(logOf(bo)).not.toContainText(given);
  });

  await test.step("a whisper, a word to the team, a roll and a private note", async () => {
    await tab(ann, "Chat");
    for (const text of ["/w Cy thanks", "/team lead hearts", "/roll 2d20kh1+5"]) await say(ann, text);
    for (const player of [bo, cy]) await expect(logOf(player)).toContainText("Ann rolled 2d20kh1+5");
    await expect(logOf(cy)).toContainText("Ann whispers to Cy: thanks");
    await expect(logOf(cy)).not.toContainText("lead hearts");
    await expect(logOf(bo)).toContainText("lead hearts");
    await expect(logOf(bo)).not.toContainText("thanks");
    await page.getByLabel("Search the log").fill("e4");
    await expect(logOf(ann).locator(".line")).toHaveCount(1);
    await expectAccessible(page);

    await button(cy.page, /^Chat/).tap();
    await tab(cy, "Notes");
    await button(cy.page, "New note").tap();
    await button(cy.page, "Only me").tap();
    await expect(cy.page.getByText("Only you can read this")).toBeVisible();
    await cy.page.getByLabel("Text", { exact: true }).fill("Ann is out of clubs");
    await expectAccessible(cy.page);
    await button(cy.page, "Close the panel").tap();
    await tab(ann, "Notes");
    await expect(page.getByRole("list", { name: "Notes" }).getByRole("button")).toHaveText(["How to play"]);
  });

  await test.step("a look in a PDF, on the phone", async () => {
    await drop(page, { "Rules.pdf": rulebook }, await ann.spot([-2.5, 0, -2.5]));
    await ann.told("1 PDF");
    await button(cy.page, /^Chat/).tap();
    await tab(cy, "Books");
    await shows(cy.page, 1);
    await button(cy.page, "Close the panel").tap();
  });

  await test.step("a save", async () => {
    await ann.chooseInRoomMenu("Named saves…");
    await page.getByRole("dialog").getByRole("textbox").fill("First night");
    await page.keyboard.press("Enter");
    await expect(button(page, "Play First night here")).toBeVisible();
    await expect(button(page, "Play Chess, as it was left here")).toBeVisible();
    await page.keyboard.press("Escape");
    await setTick(ann, "Anyone with the link can join", false);
  });

  const left = [];
  for (const [player, device] of [
    [cy, phone],
    [bo, desktop],
    [ann, desktop],
  ] as const) {
    left.push({
      hand: await namesInHand(player),
      options: { ...device, storageState: await player.page.context().storageState() },
    });
    await player.page.close();
  }
  await expect.poll(() => server.log.match(/peer parted/g)?.length, { timeout: 60_000 }).toBe(3);
  await server.stop();
  server.sleep("168h");
  await server.start();

  await test.step("a week later all are back in the closed room, the owner last", async () => {
    const back: Player[] = [];
    for (const { hand, options } of left) {
      const player = await visit(link, options);
      await player.seated();
      expect(await namesInHand(player)).toEqual(hand);
      back.push(player);
    }
    const [again] = back;
    await expect(logOf(again)).toContainText("Ann left.");
    await expect(again.page).toHaveTitle(/^Your turn/);
    await button(again.page, /^Chat/).tap();
    await expect(logOf(again)).toContainText("Ann whispers to Cy: thanks");
    await tab(again, "Game");
    await expect(again.page.getByLabel("Teams", { exact: true })).toHaveText("Moon0Sun1");
    await tab(again, "Notes");
    await button(again.page, "Untitled").tap();
    await expect(again.page.getByLabel("Text", { exact: true })).toHaveValue("Ann is out of clubs");
  });
});
