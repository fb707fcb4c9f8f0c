import { VERSION } from "../../src/net/generated/transport";
import { expect, expectAccessible, test } from "../fixtures";

const scene = { entities: [{ id: "crate", prefab: "block", position: [-3, 0.5, 0] }] };
const desktop = { viewport: { width: 960, height: 540 }, deviceScaleFactor: 1 };

/** Fills a room with spectators who only keep their connections alive. It runs in a page. */
async function gather({ count, version }: { count: number; version: number }): Promise<void> {
  const url = `ws://${location.host}/api/rooms/${location.pathname.split("/").at(-1)}/socket`;
  for (let n = 1; n <= count; n++) {
    const socket = new WebSocket(url);
    socket.onopen = () => {
      socket.send(JSON.stringify({ type: "hello", version, name: `Fan ${n}`, spectate: true }));
      socket.send(JSON.stringify({ type: "start", transport: "websocket" }));
    };
    await new Promise<void>((welcomed) => {
      socket.onmessage = ({ data }) => String(data).includes('"welcome"') && welcomed();
    });
    socket.onmessage = null;
    setInterval(() => socket.send(new Uint8Array([2, 3, 0, 0, 0])), 2000);
  }
}

test("a crowd is a number, and one of it watches, is found and is seated", async ({
  server,
  visit,
}, info) => {
  const room = await server.room(scene);
  const ann = await (await visit(room.ownerUrl, desktop)).join("Ann", "White");
  await (await visit(room.url)).page.evaluate(gather, { count: 60, version: VERSION });
  const door = await visit(room.url, desktop);
  await expect(door.page.getByText(/^Here now: Ann, (Fan \d+, ){5}and 55 more\.$/)).toBeVisible();
  const bo = await door.join("Bo", "Spectator");
  await expect(ann.page.getByRole("list", { name: "Players" })).toContainText("+58 watching");

  await ann.drag("crate", [2, 0, 1]);
  await bo.sees("crate", [2, 0.5, 1], 0.7);

  await ann.page.getByTitle("People and seats").click();
  await expect(ann.page.getByRole("heading", { name: "53 in the crowd" })).toBeVisible();
  await ann.page.getByLabel("Find someone in the crowd").fill("bo");
  await expect(ann.page.getByRole("button", { name: "Manage Bo" })).toBeInViewport();
  await expectAccessible(ann.page);
  await ann.page.screenshot({ path: info.outputPath("crowd.png") });

  await ann.page.getByRole("button", { name: "Manage Bo" }).click();
  await ann.page.getByRole("button", { name: /^Give them/ }).click();
  await expect(ann.page.getByRole("list", { name: "Players" })).toContainText(/Bo.*\+57 watching/);
  await bo.drag("crate", [-2, 0, -1]);
  await ann.sees("crate", [-2, 0.5, -1], 0.7);
});

test("a page of another protocol reloads itself once, and then says so", async ({ server, visit }) => {
  const { page } = await (await visit((await server.room(scene)).url, desktop)).join("Ann", "White");
  await page.addInitScript(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
      send.call(this, typeof data === "string" ? data.replace(/"version":\d+/, '"version":1') : data);
    };
  });
  let loads = 0;
  page.on("load", () => loads++);
  await page.reload();
  await expect(page.getByRole("heading", { name: "This page is out of date" })).toBeVisible();
  await expect(page.getByText(`This server speaks protocol version ${VERSION}, not 1.`)).toBeVisible();
  expect(loads).toBe(2);
});
