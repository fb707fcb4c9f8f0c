import type { Page } from "@playwright/test";
import type { Scene } from "../../src/net";
import { expect, expectAccessible, test } from "../fixtures";
import { Wearer } from "../fixtures/headset";

const scene: Scene = {
  name: "Playtest",
  seats: [{ seat: "white" }, { seat: "green" }],
  entities: [{ id: "card", prefab: "card", face: "AS", hand: "green" }],
};
const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const heading = (page: Page, name: string) => expect(page.getByRole("heading", { name })).toBeVisible();

test("an owner keeps the door and replaces the owner link", async ({ server, visit }) => {
  const room = await server.room(scene);
  const ann = await (await Wearer.of(await visit(room.ownerUrl))).join("Ann", "White");
  const bo = await (await visit(room.url, phone)).join("Bo", "Green");
  const [desk, hand] = [ann.page, bo.page];

  await test.step("a seat's last holder gets into a closed room, until they are removed", async () => {
    await bo.chooseInRoomMenu("Leave the table");
    await ann.chooseInRoomMenu("Room settings…");
    await desk.getByLabel("Anyone with the link can join").uncheck();
    await desk.keyboard.press("Escape");
    await hand.reload();
    await expect(hand.getByRole("radio", { name: /Green Kept for you/ })).toBeChecked();
    await button(hand, "Join the table").tap();
    await bo.seated();
    expect(await bo.entity("card")).toMatchObject({ face: "AS" });

    await bo.chooseInRoomMenu("Leave the table");
    await button(desk, "Seats").click();
    await desk.getByText("Have left (1)").click();
    await button(desk, "Remove Bo").click();
    await button(desk, "Remove").click();
    await expect(desk.getByText("Have left")).toBeHidden();
    await desk.keyboard.press("Escape");
  });

  await test.step("a stranger learns nothing, knocks, and is turned away", async () => {
    await hand.reload();
    await heading(hand, "This room is closed");
    expect(`${await hand.title()} ${await hand.locator("body").textContent()}`).not.toMatch(/Playtest|Ann/);
    await expectAccessible(hand);
    await button(hand, "Knock").tap();
    await heading(hand, "You have knocked");
    await expect(desk.getByRole("alert")).toContainText("Bo is knocking");
    await button(desk, "Turn away").click();
    await expect(hand.getByRole("alert")).toHaveText("An owner did not let you in.");
  });

  await test.step("the owner who replaces the link keeps the new one, even if they open the old", async () => {
    await button(desk, "Invite").click();
    await desk.getByText("Owner link", { exact: true }).first().click();
    await button(desk, "Replace the owner link…").click();
    await button(desk, "Replace the link").click();
    await expect(desk.getByRole("alert")).toContainText("This is the new link");
    await desk.goto("about:blank");
    await desk.goto(room.ownerUrl);
    await ann.seated();
    await ann.chooseInRoomMenu("Named saves…");
    await desk.getByLabel("Name of the save").fill("Mine");
    await button(desk, "Save").click();
    await expect(button(desk, "Download Mine")).toBeVisible();
    await desk.keyboard.press("Escape");
  });

  await test.step("an owner in VR lets them in, to watch while the seats are taken or reserved", async () => {
    await button(hand, "Try again").tap();
    await button(hand, "Knock").tap();
    const wearer = await (await Wearer.of(ann)).enter();
    await wearer.pick("Start playing");
    await ann.told("Bo is knocking");
    for (const label of ["Menu", "More", "Answer the door", "Let in"]) await wearer.pick(label);
    await bo.seated();
    expect((await bo.status()).me).toMatchObject({ name: "Bo", role: "spectator" });
  });
});
