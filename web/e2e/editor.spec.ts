import type { SceneEntity } from "../src/net";
import { expect, expectAccessible, type Player, test } from "./fixtures";
import { tableIn } from "./fixtures/archive";
import { Designer, editorWindow } from "./fixtures/designer";
import { jointed } from "./fixtures/jointed";

const jointsOf = ({ page }: Player) => page.evaluate(() => window.baize.joints());
const zonesOf = ({ page }: Player) => page.evaluate(() => window.baize.zones());
const block = (id: string, x: number, more: Partial<SceneEntity> = {}): SceneEntity => ({
  id,
  prefab: "block",
  label: id,
  position: [x, 0.5, 0],
  ...more,
});
const table = { size: [14, 10] as [number, number] };

test("an assembly is edited through the panels while another player watches", async ({ server, visit }) => {
  const dial = { parent: "Board", metadata: { grabbableWhileParented: true } };
  const more = [
    block("Knob", 3, { position: [3, 0.5, 3] }),
    block("Peg", 5, { position: [5, 0.5, 3] }),
    block("Dial", 0, { ...dial, size: [0.5, 0.2, 0.5], position: [-1, 0.2, -1] }),
  ];
  const room = await server.room({ ...jointed, entities: [...(jointed.entities ?? []), ...more] });
  const laptop = { ...editorWindow, viewport: { width: 1366, height: 640 } };
  const maker = new Designer((await visit(room.ownerUrl, laptop)).page);
  await maker.join("Ada");
  const watcher = await (await visit(room.url)).join("Bo");
  const { page, inspector } = maker;
  const note = inspector.getByRole("complementary", { name: "Both are dynamic" });
  await maker.startEditing();

  await test.step("a box that is made taller and moved keeps its lid", async () => {
    await maker.row("Box").click();
    await maker.enter({ "Size Y": 2 });
    await maker.enter({ "Position Y": 1, "Position Z": -2 });
    await watcher.sees("Lid", [0, 2.1, -2]);
    await expect(maker.field("Edge")).toHaveValue("Bottom back");
    await expect(maker.field("Grabbable")).toBeHidden();
    await expect(maker.field("Weld")).toBeHidden();
  });

  await test.step("keys take the selection, wherever the pointer rests", async () => {
    await maker.click("Peg");
    await maker.point("Knob");
    await page.keyboard.press("Control+d");
    await expect(maker.row("Peg")).toHaveCount(2);
    await maker.leaves("Peg");
    await page.keyboard.press("Delete");
    await expect(maker.row("Peg")).toHaveCount(1);
    await maker.click("Peg");
    await maker.point("Knob");
    await page.keyboard.press("Control+x");
    await expect(maker.hierarchy.getByRole("status")).toContainText("Choose a parent for “Peg”");
    await page.keyboard.press("Escape");
  });

  await test.step("several dynamic pieces get the note, and a weld asks about a Grabbable part", async () => {
    await maker.row("Knob").click({ modifiers: ["Control"] });
    await maker.carryRow("Knob", "Board");
    await page.mouse.up();
    await expect(note).toContainText("these 2 hang on “Board”");
    await expect(note).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
    await note.getByRole("button", { name: "Weld" }).click();
    await expect(page.getByRole("dialog")).toContainText("Weld “Dial” too?");
    await maker.press("Cancel");
    await note.getByRole("button", { name: "Fixed joint" }).click();
    await expect.poll(() => jointsOf(watcher)).toHaveLength(4);
    await maker.press("Undo");
    await expect.poll(() => watcher.entity("Peg")).toMatchObject({ parent: "Board" });
    await maker.press("Undo");
    await maker.row("Knob").click();
    await maker.carryRow("Knob", "Lid");
    await page.mouse.up();
    await expect(note.getByRole("button")).toHaveText(["Keep as child", "Weld", "Fixed joint"]);
    await expect(note).toBeInViewport({ ratio: 1 });
    await note.getByRole("button", { name: "Weld" }).click();
    await expect(note).toBeHidden();
    await expect.poll(() => watcher.entity("Knob")).toMatchObject({ effectiveBodyType: "welded" });
  });

  await test.step("the lid cannot be dropped on its own knob, and the reason stays", async () => {
    await maker.carryRow("Lid", "Knob");
    await expect(maker.row("Knob")).toHaveAttribute("aria-disabled", "true");
    await page.mouse.up();
    await expect(maker.row("Knob")).not.toHaveAttribute("aria-disabled");
    await expect(maker.hierarchy.getByRole("status")).toContainText("one of its own parts");
  });

  await test.step("a lock takes in the parts, unless they are left out", async () => {
    await maker.row("Board").click();
    await maker.field("Lock").check();
    await expect.poll(() => watcher.entity("Dial")).toMatchObject({ locked: true });
    await maker.field("Lock parts").uncheck();
    await expect.poll(() => watcher.entity("Dial")).not.toHaveProperty("locked");
    await maker.field("Lock").uncheck();
  });

  await test.step("deleting the lid asks, keeps the knob by default, and is undone", async () => {
    await maker.row("Lid").click();
    await maker.press("Delete");
    await expect(page.getByRole("dialog")).toContainText("One piece is attached to it");
    await page.keyboard.press("Enter");
    await expect.poll(() => watcher.entity("Lid")).toBeUndefined();
    expect(await watcher.entity("Knob")).not.toHaveProperty("parent");
    await page.keyboard.press("Control+z");
    await expect.poll(() => watcher.entity("Knob")).toMatchObject({ parent: "Lid" });
    expect(await jointsOf(watcher)).toHaveLength(2);
    await maker.row("Knob").click();
    await maker.enter({ "Position X": 0, "Position Y": 0.6, "Position Z": 0 });
  });

  await test.step("saved as a prefab, the box comes back whole, and is in the download", async () => {
    await maker.row("Box").click();
    await maker.press("Save prefab");
    await page.getByRole("dialog").getByLabel("Name").fill("Chest");
    await page.keyboard.press("Enter");
    await maker.told("is now under Prefabs");
    const [message, done] = await Promise.all([
      page.getByRole("status", { name: "Messages" }).boundingBox(),
      page.getByRole("button", { name: "Done" }).boundingBox(),
    ]);
    expect(message?.y, "the message is below Done").toBeGreaterThan((done?.y ?? 0) + (done?.height ?? 0));
    await maker.press("Add pieces");
    await maker.press("Prefabs");
    await maker.press("Chest");
    await expect.poll(() => jointsOf(watcher)).toHaveLength(3);
    const download = page.waitForEvent("download");
    await maker.chooseInRoomMenu("Download the room");
    const saved = await tableIn(await download);
    expect([saved.entities.length, saved.joints?.length, saved.prefabs?.[0].name]).toEqual([12, 3, "Chest"]);
    await maker.press("Close");
  });

  await test.step("in play nothing flies, and a token carries its board without climbing", async () => {
    await maker.press("Done");
    await expect(inspector).toBeHidden();
    await maker.carry("Token", [-4, 0, 2.5]);
    await expect.poll(async () => (await watcher.position("Board"))[2]).toBeGreaterThan(1.5);
    await maker.still();
    expect((await maker.position("Board"))[1]).toBeCloseTo(0.5, 1);
    await page.mouse.up();
    await watcher.sees("Box", [0, 1, -2]);
    await watcher.sees("Lid", [0, 2.1, -2]);
  });

  await test.step("the question before a reset says that the work is kept", async () => {
    await maker.chooseInRoomMenu("Reset the table…");
    await expect(page.getByRole("dialog")).toContainText("The table as it is now is kept as a save");
  });
});

test("gizmos and tools edit the table, one step each", async ({ server, visit }) => {
  const room = await server.room({
    table,
    entities: [block("A", -2), block("B", 2), block("Part", 0, { parent: "B", position: [0, 0, -2] })],
  });
  const maker = new Designer((await visit(room.ownerUrl, editorWindow)).page);
  await maker.join("Ada");
  const { page } = maker;
  await maker.startEditing();
  const local = async (id: string) => (await maker.entity(id))?.local;
  /** Presses on the gizmo's X handle and pulls it to the right. */
  const pull = async (id: string, ...pixels: number[]) => {
    await maker.still();
    const { x, y } = await maker.spot(await maker.position(id));
    await page.mouse.move(x + 60, y);
    await page.mouse.down();
    for (const by of pixels) {
      const before = await local(id);
      await page.mouse.move(x + 60 + by, y);
      await expect.poll(() => local(id), "the host has each move before the release").not.toEqual(before);
    }
  };

  await test.step("a move snaps, and one undo takes the whole drag back", async () => {
    await maker.click("A");
    await pull("A", 20, 40);
    await page.mouse.up();
    const [x, y, z] = (await local("A"))?.position ?? [];
    expect([Math.abs(x % 0.25), y, z]).toEqual([0, 0.5, 0]);
    await page.keyboard.press("Control+z");
    await maker.sees("A", [-2, 0.5, 0]);
    await page.keyboard.press("Control+Shift+z");
    await maker.sees("A", [x, 0.5, 0]);
    await pull("A", -25);
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await maker.sees("A", [x, 0.5, 0]);
  });

  await test.step("a parent that is stretched gets a warning", async () => {
    await maker.row("B").click();
    await page.keyboard.press("3");
    await pull("B", 30, 60);
    await page.mouse.up();
    await expect(maker.inspector).toContainText("distorts its children");
    await maker.press("Undo");
    await expect.poll(() => local("B")).toMatchObject({ scale: [1, 1, 1] });
    await page.keyboard.press("2");
    await pull("B", 40);
    await page.mouse.up();
    expect(Number(await maker.field("Rotation Y").inputValue()) % 15).toBeCloseTo(0);
    await maker.press("Undo");
    const unturned = [0, 0, 0, 1].map((x) => expect.closeTo(x, 3));
    await expect.poll(() => local("B")).toMatchObject({ rotation: unturned });
    await maker.still();
    await maker.sees("Part", [2, 0.5, -2]);
  });

  await test.step("a snap point, a rope and a zone are drawn", async () => {
    await maker.press("Place snap points");
    await maker.click([2, 1, 0]);
    await expect.poll(() => maker.entity("B")).toMatchObject({ snaps: [{ position: [0, 0.5, 0] }] });
    await maker.press("Draw a joint");
    await maker.press("Rope");
    await maker.click("A");
    await maker.click("B");
    await maker.enter({ Length: 5 });
    await expect.poll(() => jointsOf(maker)).toMatchObject([{ kind: "rope", length: 5 }]);
    await maker.press("Draw a zone");
    await maker.point([-2, 0, 1.5]);
    await page.mouse.down();
    await maker.point([1, 0, 3.5]);
    await page.mouse.up();
    await maker.field("Kind").selectOption("hidden");
    await maker.press("Red");
    await expect
      .poll(() => zonesOf(maker))
      .toMatchObject([{ kind: "hidden", size: [3, 2, 2], seats: ["white", "red"] }]);
    await maker.press("Remove the zone");
    await expect.poll(() => zonesOf(maker)).toEqual([]);
  });

  await test.step("a duplicate takes the joint, and several are deleted at once", async () => {
    await maker.click("A");
    await maker.press("Duplicate");
    await expect.poll(() => jointsOf(maker)).toHaveLength(2);
    await maker.leaves("A");
    await maker.press("Delete 2");
    await maker.press("Delete all");
    await expect(maker.hierarchy.getByRole("treeitem")).toHaveText(["A", "B", "Part"]);
  });
});

test("a long hierarchy draws only the rows in sight, and works by keyboard", async ({ server, visit }) => {
  const chain = Array.from({ length: 9 }, (_, n) =>
    block(`Link ${n}`, 0, n ? { parent: `Link ${n - 1}` } : {}),
  );
  const crowd = Array.from({ length: 400 }, (_, n) => block(`Peg ${n}`, 100 + n, { locked: true }));
  const room = await server.room({ entities: [...chain, ...crowd] });
  const maker = new Designer((await visit(room.ownerUrl, editorWindow)).page);
  await maker.join("Ada");
  const { hierarchy, page } = await maker.startEditing();
  expect(await hierarchy.getByRole("treeitem").count()).toBeLessThan(40);

  await hierarchy.getByRole("tree").press("End");
  await expect(maker.row("Peg 399")).toBeInViewport();
  await page.keyboard.press("Control+x");
  await hierarchy.getByRole("searchbox").fill("link 8");
  await hierarchy.getByRole("tree").press("End");
  await expect(hierarchy.getByRole("status")).toContainText("more than 8 deep");
  for (const key of ["Control+v", "ArrowUp", "Control+v"]) await page.keyboard.press(key);
  await expect.poll(() => maker.entity("Peg 399")).toMatchObject({ parent: "Link 7" });
});

test("in the workshop a door swings, a cart follows and a rider goes along", async ({ server, visit }) => {
  const player = await (await visit((await server.room("workshop")).url)).join("Ada");
  const { page } = player;

  await player.carry("door", [-8.5, 0, -3]);
  await expect.poll(async () => (await player.position("door"))[2]).toBeGreaterThan(-5);
  const [x, , z] = await player.position("door");
  expect(Math.hypot(x + 8.83, z + 5.4)).toBeCloseTo(0.83, 1);
  await page.mouse.up();

  await player.carry("tug", [3.5, 0, -4]);
  await expect.poll(async () => (await player.position("cart"))[0]).toBeGreaterThan(-1.5);
  await page.mouse.up();

  await player.choose("vehicle-seat-1", "Sit here");
  const avatar = (await player.status()).me?.avatar ?? "";
  await expect.poll(() => player.entity(avatar)).toMatchObject({ parent: "vehicle-seat-1" });
  await player.still();
  const seatOnPage = async () => player.spot(await player.position("vehicle-seat-1"));
  const before = await seatOnPage();
  await player.drag("vehicle-bonnet", [6, 0, -3.5]);
  await expect.poll(async () => (await player.position(avatar))[2]).toBeGreaterThan(-4);
  await expect
    .poll(async () => {
      const { x, y } = await seatOnPage();
      return Math.hypot(x - before.x, y - before.y);
    })
    .toBeLessThan(25);
  await page.getByRole("button", { name: "Stand up" }).click();
  await expect.poll(() => player.entity(avatar)).not.toHaveProperty("parent");
});
