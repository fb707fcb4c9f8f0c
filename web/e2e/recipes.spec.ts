// Each test does the steps of one recipe in the manual, and no others.
import { expect, test } from "./fixtures";
import { Designer, editorWindow } from "./fixtures/designer";

test("assemblies.md: a hinged box", async ({ server, visit }) => {
  const room = await server.room({ table: { size: [14, 10] }, entities: [] });
  const maker = new Designer((await visit(room.ownerUrl, editorWindow)).page);
  await maker.join("Ada");
  const { page } = maker;
  const blocks = async () => (await maker.entities()).filter(({ prefab }) => prefab === "block");

  await test.step("1. Press Edit, and add two blocks from Add pieces.", async () => {
    await maker.startEditing();
    await maker.press("Add pieces");
    await page.getByRole("searchbox", { name: "Search the pieces" }).fill("block");
    for (const count of [1, 2]) {
      await maker.press("Block");
      await expect.poll(blocks).toHaveLength(count);
    }
    await maker.press("Close");
  });
  const [box, lid] = (await blocks()).map(({ id }) => id);
  const shape = async (id: string, height: number, y: number) => {
    await maker.hierarchy.locator(`[data-id="${id}"]`).click();
    await maker.enter({ "Size X": 3, "Size Y": height, "Size Z": 2 });
    await maker.enter({ "Position X": 0, "Position Y": y, "Position Z": 0 });
    await maker.sees(id, [0, y, 0]);
  };

  await test.step("2. Select one, and give it its size and position.", () => shape(box, 1, 0.5));
  await test.step("3. Give the other its size and position.", () => shape(lid, 0.2, 1.1));

  await test.step("4. Press Hinge, choose the box, and tick Limited.", async () => {
    await maker.press("Add a hinge joint");
    await page.getByRole("dialog").getByRole("button", { name: "Block at 0, 0.5, 0" }).click();
    await maker.field("Limited").check();
    await expect.poll(() => page.evaluate(() => window.baize.joints())).toMatchObject([{ limits: [0, 110] }]);
  });

  await test.step("5. Press Done, and drag the lid back until it stands open.", async () => {
    await maker.press("Done");
    await expect(maker.inspector).toBeHidden();
    await maker.point([0, 1.2, 0.7]);
    await page.mouse.down();
    await maker.point([0, 3, -2.4], 4);
    await maker.sees(lid, [0, 1.9, -1.44]);
    await page.mouse.up();
  });

  await maker.still();
  await maker.sees(lid, [0, 1.9, -1.44]);
  await maker.sees(box, [0, 0.5, 0]);
});
