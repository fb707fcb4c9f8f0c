// Makes the pictures in docs/images. Set IMAGES to write them elsewhere.
import { expect, test } from "../fixtures";
import { centreOf, operaGame, play } from "../fixtures/chess";
import { desktop, shoot } from "../fixtures/pictures";

test("start page", async ({ server, visit }) => {
  const visitor = await visit(server.url, { viewport: { width: 1280, height: 960 } });
  await expect(visitor.page.getByRole("button", { name: /^Chess/ })).toBeVisible();
  await shoot(visitor, "start");
});

test("chess", async ({ server, visit }) => {
  const room = await server.room("chess");
  const white = await (await visit(room.ownerUrl)).join("Morphy");
  const black = await (await visit(room.url, { deviceScaleFactor: 0.5 })).join("The Duke");
  for (const [n, ply] of operaGame.slice(0, 11).entries()) {
    await (n % 2 === 0 ? play(white, black, ply) : play(black, white, ply));
  }
  await black.carry("black-knight-g", centreOf("f6"));
  await white.page.setViewportSize(desktop.viewport);
  await white.page.goto(`${room.url}?quality=full`);
  await white.seated();
  await white.still();
  await shoot(white, "chess");
});

test("workshop", async ({ server, visit }) => {
  const room = await server.room("workshop");
  const maker = await (await visit(`${room.url}?quality=full`, desktop)).join("Ada");
  await maker.click("box", "right");
  await maker.still();
  await shoot(maker, "workshop");
});
