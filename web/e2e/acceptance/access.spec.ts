import type { BrowserContextOptions } from "@playwright/test";
import type { Scene } from "../../src/net";
import { expect, test } from "../fixtures";
import { Audit } from "../fixtures/audit";
import { roomOfBooks, rulebook, shows } from "../fixtures/books";
import { handOf } from "../fixtures/cards";
import { button, phone, setTick } from "../fixtures/evening";
import { drop, stripes } from "../fixtures/files";
import { lockedPDF } from "../fixtures/pdf";
import { counterScene } from "../fixtures/scripted";
import type { Room } from "../fixtures/server";
import { bestiary, bestiaryArt } from "../fixtures/sheets";

const devices: Record<string, BrowserContextOptions> = {
  "at a desk": { viewport: { width: 1200, height: 700 }, deviceScaleFactor: 0.25 },
  "on a phone": phone,
};

const pieces: Scene["entities"] = [
  {
    id: "deck",
    prefab: "deck",
    position: [-4, 0.6, 0],
    contents: ["2S", "3S", "4S"].map((face) => ({ prefab: "card", face })),
  },
  { id: "card", prefab: "card", face: "QH", position: [-2, 0.01, 0] },
  { id: "note", prefab: "note", text: "Blinds", position: [0.5, 0.1, 0] },
  { id: "wizard", prefab: "wizard", position: [3, 0.75, 0] },
  { id: "counter", prefab: "counter", position: [5, 0.2, 0] },
];
const scene: Scene = {
  name: "All sorts",
  seats: [{ seat: "white" }, { seat: "red" }],
  entities: [
    ...pieces,
    { id: "ace", prefab: "card", face: "AS", hand: "white" },
    { id: "king", prefab: "card", face: "KS", hand: "red" },
  ],
};

const panel = `<VerticalLayout width="200" height="160" rectAlignment="UpperLeft" color="#101010">
  <Text color="White">Round 1</Text> <Toggle textColor="White">Ready</Toggle> <InputField placeholder="Name"/>
  <Slider/> <Dropdown><Option>Ash</Option></Dropdown> <Button onClick="ask">Ask</Button>
</VerticalLayout>`;
const script = `addHotkey("Pass", function() end)
local questions = {
  function(p) p.showConfirmDialog("Sure?", function() end) end,
  function(p) p.showInputDialog("Name?", "", function() end) end,
  function(p) p.showOptionsDialog("Which?", {"Ash", "Oak"}, 1, function() end) end,
  function(p) p.showColorDialog(Color.Red, function() end) end,
  function() broadcastToAll("No more") error("broken") end,
}
function ask(player) table.remove(questions, 1)(player) end`;

const ADMIN_KEY = "an-admin-key-for-tests";

test.use({
  launchOptions: async ({ launchOptions }, use) =>
    use({
      ...launchOptions,
      args: [...(launchOptions.args ?? []), "--use-fake-device-for-media-stream"],
    }),
});

for (const [where, device] of Object.entries(devices)) {
  const audited = test.extend<{
    open(url: string): Promise<Audit>;
    /** Seats Ann, an owner. With an empty `seat` she takes the one that is offered. */
    sit(room: Room, seat?: string): Promise<Audit>;
  }>({
    open: ({ visit }, use) => use(async (url) => new Audit(await visit(url, device))),
    sit: ({ open }, use) =>
      use(async ({ ownerUrl }, seat = "White") => {
        const audit = await open(ownerUrl);
        await audit.player.join("Ann", seat);
        return audit;
      }),
  });

  test.describe(where, () => {
    audited("the screens before a table, and after it", async ({ server, open, expectedErrors }) => {
      expectedErrors.push(/status of 40[04]/);
      const room = await server.room("chess");
      const audit = await open(server.url);
      const { page, player } = audit;
      const titled = (name: string) => audit.check(name, page.getByRole("heading", { name }));
      await audit.check("the start page", button(page, /^Chess/));
      await drop(page, { "den.json": '{"entities": [{"prefab": "blok"}]}' });
      await titled("could not be opened");
      for (const [url, name] of [
        [`${server.url}/admin`, "This server has no admin"],
        [room.url.replace(room.id, [...room.id].reverse().join("")), "This room does not exist"],
        [`${room.url}?anew#owner=wrong`, "This owner link does not work"],
      ]) {
        await page.goto(url);
        await titled(name);
      }
      await page.goto(room.ownerUrl);
      await audit.check("the join form", page.getByLabel("Your name"));
      await audit.press("More seats…");
      await player.join("Ann");
      await player.chooseInRoomMenu("Leave the table");
      await titled("You have left the table");
      await page.goto(server.url);
      await titled("My rooms");
      await audit.dialog(/^Delete Chess/);
      await page.addInitScript(() => {
        HTMLCanvasElement.prototype.getContext = () => null;
      });
      await page.goto(room.url);
      await titled("This browser cannot draw the table");
    });

    audited("the door, the people, and a table in trouble", async ({ server, open, sit, expectedErrors }) => {
      expectedErrors.push(/Context Lost|ERR_CONNECTION_REFUSED/);
      const room = await server.room(scene);
      const ann = await sit(room);
      await setTick(ann.player, "Anyone with the link can join", false);
      const bo = await open(room.url);
      await bo.page.getByLabel("Your name").fill("Bo");
      await bo.check("a closed room");
      await bo.press("Knock", button(bo.page, "Stop knocking"));
      await ann.check("a knock", button(ann.page, "Turn away"));
      await button(ann.page, /^Let/).click();
      await bo.player.seated();
      await bo.check("a guest's table");
      await bo.page.close();
      await ann.player.chooseInRoomMenu("People and seats…");
      await ann.check("the people", button(ann.page, "Manage Bo"));
      await ann.dialog("Manage Bo");
      await ann.page.keyboard.press("Escape");
      await ann.page
        .locator(".stage canvas")
        .evaluate((canvas: HTMLCanvasElement) =>
          canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext(),
        );
      await ann.check("a lost picture", button(ann.page, "Reload"));
      await server.stop();
      await ann.check("a lost server", ann.page.locator(".slot-banner .spinner"));
    });

    audited("the room's menu, and all that it opens", async ({ server, sit }) => {
      const audit = await sit(await server.room(scene));
      await audit.menu("the room", () => button(audit.page, /room menu/).click());
      expect(audit.asked.size).toBeGreaterThan(8);
    });

    audited("the menus of the table, the pieces and the hand", async ({ server, sit }) => {
      const audit = await sit(await server.room(scene));
      const { player } = audit;
      for (const { id } of pieces) await audit.menu(id, () => player.click(id, "right"));
      await audit.menu("the hand", () => handOf(player).click());
      await audit.menu("the table", () => player.click([0, 0, -3], "right"));
      expect([...audit.asked]).toEqual(expect.arrayContaining(["Deal…", "Search…", "Paste a decklist…"]));
    });

    audited("the buttons around the table, the side panel and voice", async ({ server, sit }) => {
      const audit = await sit(await server.room(scene));
      const { page } = audit;
      await audit.check("the table");
      await page.context().grantPermissions(["microphone"]);
      for (const each of await page.locator(":is(.slot-bar, .slot-tools) > button:enabled:visible").all()) {
        const name = (await each.getAttribute("aria-label")) ?? (await each.textContent());
        if (/Edit/.test(name)) continue;
        await each.click();
        await audit.check(`the button ${name}`);
        await audit.dismiss();
      }
      await audit.tabs();
      await page.locator(".side-opener").click();
      await page.getByRole("tab", { name: "Voice" }).click();
      await audit.press("Join voice", page.getByLabel("Microphone level"));
    });

    audited("a map, its game master and the pens", async ({ server, sit }) => {
      const audit = await sit(await server.room("dungeon"), "");
      const { page, player } = audit;
      await player.chooseInRoomMenu("Game master's tools");
      await page.getByRole("combobox", { name: "Game master" }).selectOption("Ann");
      await audit.check("the game master's tab", page.getByLabel("See what the players see"));
      await audit.dialog("Remove the fog…");
      for (const open of [() => button(page, "Wall").click(), () => player.chooseInRoomMenu("Draw")]) {
        await open();
        if (await page.getByRole("tabpanel").isVisible()) await button(page, "Close the panel").click();
        await audit.switches(page.locator(".toolbox"));
        await button(page, "Done").click();
      }
    });

    audited("the editor", async ({ server, sit }) => {
      const audit = await sit(
        await server.room({
          ...scene,
          joints: [{ id: "rope", kind: "rope", a: "wizard", b: "counter" }],
        }),
      );
      const { page } = audit;
      const show = async (name: string) => {
        const shown = page.getByRole("region", { name });
        if (await shown.isHidden()) await button(page, `Show the ${name.toLowerCase()}`).click();
        return shown;
      };
      await button(page, "Edit").click();
      await audit.switches(page.getByRole("region", { name: "Editor tools" }));
      const rows = (await show("Hierarchy")).getByRole("treeitem");
      for (const row of await rows.all()) {
        await show("Hierarchy");
        const name = await row.textContent();
        await row.click();
        await audit.check(`the inspector of ${name}`, await show("Inspector"));
      }
      await show("Hierarchy");
      await rows.first().click();
      await rows.nth(1).click({ modifiers: ["Control"] });
      await audit.check("the inspector of two pieces", await show("Inspector"));
      await audit.dialog("Choose a parent…");
      await audit.dialog("Save prefab");
    });

    audited("what scripts show, their console and their editor", async ({ server, sit }) => {
      const audit = await sit(await server.room({ ...counterScene(true), ui: panel, script }));
      const { page, player } = audit;
      await audit.check("a game's panel", button(page, "Ask"));
      for (let n = 0; n < 4; n++) await audit.dialog("Ask");
      await audit.press("Ask", page.getByText("No more"));
      await audit.menu("a scripted piece", () => player.click("box", "right"));
      await player.chooseInRoomMenu("Game keys…");
      await audit.check("the game's keys", page.getByRole("dialog"));
      await page.keyboard.press("Escape");
      await page.locator(".side-opener").click();
      await page.getByRole("tab", { name: "Console" }).click();
      await audit.check("the console", button(page, /broken/));
      await audit.press(/broken/, page.getByRole("textbox", { name: "Lua" }));
      await page.keyboard.press("Control+f");
      await audit.check("the script editor's search", page.getByRole("textbox", { name: "Find" }));
    });

    audited("the history", async ({ server, sit }) => {
      const audit = await sit(await server.room(scene));
      const { page, player } = audit;
      await player.choose("card", "Flip");
      await player.chooseInRoomMenu("Look back…");
      await audit.press("To the start");
      await audit.dialog("Rewind to here…");
      await audit.press("Open, download or copy");
      await audit.press(/^Open the history…/);
      await audit.press("Open the history", page.getByLabel("Whose eyes"));
    });

    audited("books", async ({ server, sit }) => {
      const audit = await sit(
        await roomOfBooks(server, { "Rules.pdf": rulebook, "Locked.pdf": lockedPDF("x") }),
      );
      const { page, player } = audit;
      const [rules, locked] = await Promise.all(
        ["Rules", "Locked"].map(async (name) =>
          (await player.entities()).find(({ label }) => label === name),
        ),
      );
      await player.still();
      await player.choose(locked?.id ?? "", "Read");
      await audit.check("a book with a password", page.getByRole("tabpanel").getByText(/password/i));
      await button(page, "Close the panel").click();
      await player.still();
      await player.choose(rules?.id ?? "", "Read");
      await shows(page, 1);
      await audit.check("a book");
      await audit.press("Contents", button(page, "Trading"));
      await button(page, "Trading").click();
      await page.keyboard.press("Control+f");
      await page.getByRole("searchbox").fill("lighthouse");
      await audit.check("a search in a book", page.locator(".book-mark.current"));
    });

    audited("importing, and designing cards", async ({ server, sit }) => {
      const audit = await sit(await server.room({ entities: [] }));
      const { page, player } = audit;
      const dialog = page.getByRole("dialog");
      await audit.check("an empty table");
      await drop(page, { "Two.png": await stripes(page, "red", "blue") });
      await audit.check("what an image becomes", dialog.getByRole("radio"));
      await page.keyboard.press("Escape");
      await drop(
        page,
        { "bestiary.csv": bestiary(6), ...(await bestiaryArt(page)) },
        await player.spot([0, 0, 0]),
      );
      await audit.check("the preview of a sheet", dialog.getByText("Classic"));
      await audit.press("Import", page.getByText(/^Imported/));
      await drop(page, { "bestiary.csv": bestiary(6).replace("Gain", "Steal") });
      await audit.check("an update of a sheet", button(page, "Update"));
      await page.keyboard.press("Escape");
      await player.still();
      const deck = (await player.entities()).find(({ prefab }) => prefab === "deck")?.id ?? "";
      await audit.menu("a designed deck", () => player.click(deck, "right"));
      expect([...audit.asked]).toContain("Design the cards…");
      await player.choose(deck, "Design the cards…");
      await dialog.getByRole("application").click();
      await audit.check("a layer of a card");
    });

    test.describe(() => {
      test.use({ settings: { BAIZE_ADMIN_KEY: ADMIN_KEY, BAIZE_CREATE_KEY: "club" } });

      audited("a club's key, and its admin's page", async ({ server, open, expectedErrors }) => {
        expectedErrors.push(/status of 40[13]/);
        const audit = await open(server.url);
        const { page } = audit;
        await audit.press(/^Chess/, page.getByLabel("Key", { exact: true }));
        await page.keyboard.type("club\n");
        await page.getByLabel("Your name").waitFor();
        await page.goto(`${server.url}/admin`);
        await page.getByLabel("Admin key").fill("wrong");
        await audit.press("Sign in", page.getByRole("alert"));
        await page.getByLabel("Admin key").fill(ADMIN_KEY);
        await audit.press("Sign in", button(page, "Delete Chess"));
        await page.getByLabel("A member's name").fill("Bo");
        await audit.dialog("Make a key");
        await audit.dialog("Revoke the key of Bo");
        await audit.dialog("Delete Chess");
        await audit.press("New owner link for Chess");
        await audit.press("Replace the link", page.getByRole("textbox", { name: "Owner link" }));
      });
    });
  });
}
