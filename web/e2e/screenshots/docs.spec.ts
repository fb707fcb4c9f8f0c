// Makes the pictures in docs/images. Set IMAGES to write them elsewhere.
import { expect, test } from "../fixtures";
import { community, dealToAll, dragOff, handOf } from "../fixtures/cards";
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

test("poker", async ({ server, visit }) => {
  const room = await server.room("poker");
  const ada = await (await visit(room.url)).join("Ada");
  await (await visit(room.url, { deviceScaleFactor: 0.25 })).join("Bo");
  await dealToAll(ada, 2);
  await expect(handOf(ada)).toHaveCount(2);
  for (const place of community.slice(0, 3)) await dragOff(ada, "deck", place, { flip: true });
  await dragOff(ada, "white-chips-25", [0.6, 0, 2]);
  await dragOff(ada, "green-chips-25", [-0.3, 0, -2]);
  await ada.page.setViewportSize(desktop.viewport);
  await ada.page.goto(`${room.url}?quality=full`);
  await ada.seated();
  await ada.point("white-chips-100");
  await ada.still();
  await shoot(ada, "poker");
});

test("workshop", async ({ server, visit }) => {
  const room = await server.room("workshop");
  const maker = await (await visit(`${room.url}?quality=full`, desktop)).join("Ada");
  await maker.click("box", "right");
  await maker.still();
  await shoot(maker, "workshop");
});
