import { expect, test } from "../fixtures";
import { phone, sidewaysPhone } from "../fixtures/fingers";
import { covered } from "../fixtures/layout";

for (const game of ["chess", "checkers", "backgammon", "go", "poker", "dice", "skirmish"]) {
  test(`no panel covers a piece of ${game} on a phone, either way up`, async ({ server, visit }) => {
    const player = await (await visit((await server.room(game)).ownerUrl, phone)).join("Ada");
    for (const { viewport } of [phone, sidewaysPhone]) {
      await player.page.setViewportSize(viewport);
      await expect.poll(() => covered(player)).toEqual([]);
    }
  });
}
