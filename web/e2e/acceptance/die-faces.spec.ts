import { expect, test } from "../fixtures";
import { Designer, editorWindow } from "../fixtures/designer";

test("a die keeps every face that is typed before the host answers, but for one that is refused", async ({
  server,
  visit,
}) => {
  const room = await server.room({ entities: [{ id: "die", prefab: "d6", position: [0, 0.3, 0] }] });
  const maker = new Designer((await visit("about:blank", editorWindow)).page);
  const { page } = maker;
  let line = Promise.resolve();
  await page.routeWebSocket(/socket/, (route) => {
    const host = route.connectToServer();
    route.onMessage((message) => line.then(() => host.send(message)));
  });
  const address = new URL(room.ownerUrl);
  address.searchParams.set("transport", "websocket");
  await page.goto(address.href);
  await maker.join("Ada");
  await maker.startEditing();
  await maker.row("D6").click();

  let release = () => {};
  line = new Promise((resolve) => {
    release = resolve;
  });
  await maker.enter({ "Face 1": "Hit", "Face 2": "x".repeat(41), "Face 3": "Miss", "Face 4": "" });
  release();
  await maker.told("longer than 40 characters");
  await expect
    .poll(async () => (await maker.entity("die"))?.values)
    .toEqual(["Hit", "2", "Miss", "", "5", "6"]);
});
