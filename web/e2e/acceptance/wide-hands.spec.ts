import { expect, test } from "../fixtures";
import { dealToAll, handOf, spotInHand } from "../fixtures/cards";
import { button } from "../fixtures/evening";
import { phone } from "../fixtures/fingers";

test("thirteen cards fit a narrow window, and a teammate's fit a phone", async ({ server, visit }) => {
  const room = await server.room("spades");
  const ann = await (await visit(room.ownerUrl, { viewport: { width: 900, height: 600 } })).join("Ann");
  const bo = await (await visit(room.url, phone)).join("Bo");
  const { page } = ann;
  await dealToAll(ann, 13);
  await expect(handOf(ann)).toHaveCount(13);
  await spotInHand(ann, 2);

  await ann.chooseInRoomMenu("Turns, scores and teams");
  await button(page, "Teams…").click();
  for (const name of ["Ann", "Bo"]) await page.getByLabel(`Team of ${name}`).selectOption("Sun");
  await page.getByLabel("Teammates see").click();
  await button(page, "Show them").click();
  for (const player of [ann, bo]) {
    await expect(player.page.locator(".other-hand .shown")).toHaveCount(13);
    await expect(player.page.locator(".other-hand")).toBeInViewport({ ratio: 0.99 });
  }
});
