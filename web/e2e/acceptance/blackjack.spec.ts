import { expect, type Player, test } from "../fixtures";

const desktop = { viewport: { width: 1200, height: 720 } };
const cards = async (player: Player) => (await player.entities()).filter(({ prefab }) => prefab === "card");

test("two play a round of blackjack against the scripted dealer", async ({ server, visit }) => {
  const room = await server.room("blackjack");
  const ada = await (await visit(room.url, desktop)).join("Ada", "Player 1");
  const bo = await (await visit(room.url, { deviceScaleFactor: 0.25 })).join("Bo", "Player 2");
  const log = ada.page.getByRole("log");

  await ada.still();
  await ada.click([0.8, 0.03, 4.58]); // More
  await expect
    .poll(async () => (await bo.entities()).filter(({ prefab }) => prefab === "chip"))
    .toHaveLength(3);
  await ada.click([0, 0.03, -1.18]); // Deal
  await expect.poll(() => cards(bo)).toHaveLength(6);

  // Stand is in the middle of three buttons. A natural leaves a player, or both, no choice.
  await expect(async () => {
    await ada.click([0, 0.03, 4.58]);
    await bo.click([-3.8, 0.03, 4.28]);
    await expect(log).toContainText(/Ada, with \d+: (Won \+20|Lost -20|Push|Blackjack! \+30)/, {
      timeout: 2000,
    });
  }).toPass();
  expect((await cards(bo)).every(({ face }) => face)).toBe(true);
});
