import { expect, type Player, test } from "../fixtures";
import { button } from "../fixtures/evening";
import { Line } from "../fixtures/line";

const desktop = { viewport: { width: 1000, height: 640 } };
const text = ({ page }: Player) => page.getByLabel("Text", { exact: true });
const titles = ({ page }: Player) => page.getByRole("list", { name: "Notes" }).getByRole("button");
const problem = ({ page }: Player) => page.getByRole("alert").filter({ hasText: "Not saved" });

test("two people write in one note, and neither loses a word", async ({ server, visit }) => {
  const room = await server.room({ entities: [] });
  const ann = await (await visit(room.ownerUrl, desktop)).join("Ann");
  const bo = await visit("about:blank", desktop);
  const line = await Line.to(room.url, bo);
  await bo.join("Bo");
  for (const player of [ann, bo]) await player.chooseInRoomMenu("Notebook");

  await test.step("Enter goes from the title to the text", async () => {
    await button(ann.page, "New note").click();
    await button(ann.page, "Everyone").click();
    await ann.page.getByLabel("Title").fill("Bids");
    await ann.page.keyboard.type("\nAnn:\nBo:\nCy:");
    await expect(text(bo)).toHaveValue("Ann:\nBo:\nCy:");
  });

  await test.step("the cursor keeps its place while the other writes", async () => {
    await text(bo).click();
    for (const key of ["Control+Home", "ArrowDown", "End"]) await bo.page.keyboard.press(key);
    await text(ann).fill("Ann: 3\nBo:\nCy:");
    await expect(text(bo)).toHaveValue("Ann: 3\nBo:\nCy:");
    await bo.page.keyboard.type(" 4");
    await expect(text(ann)).toHaveValue("Ann: 3\nBo: 4\nCy:");
  });

  await test.step("too long a paste says so, and can be discarded", async () => {
    await bo.page.keyboard.insertText("word ".repeat(8000));
    await expect(problem(bo)).toContainText("A note holds about 16,200 letters");
    await button(bo.page, "Discard your changes").click();
    await button(bo.page, "Discard").click();
    await expect(text(bo)).toHaveValue("Ann: 3\nBo: 4\nCy:");
  });

  await test.step("what edit mode held up is saved after it", async () => {
    await line.cut();
    await text(bo).fill("Bo: 5");
    await button(ann.page, "Edit").click();
    await expect(button(ann.page, "Done")).toBeVisible();
    line.mend();
    await expect(problem(bo)).toContainText("editing");
    await button(ann.page, "Done").click();
    await expect(text(ann)).toHaveValue("Bo: 5");
    await expect(problem(bo)).toBeHidden();
  });

  await test.step("a conflict keeps both texts, and the typing goes on in the copy", async () => {
    await line.cut();
    await text(bo).fill("Bo: nil");
    await text(ann).fill("Ann: 7");
    await expect(ann.page.getByText("Everyone can read this")).toBeVisible();
    line.mend();
    await bo.told("Your text is kept as “Bids (Bo)”");
    await bo.page.keyboard.type(", blind");
    await expect(titles(ann)).toHaveText(["Bids", "Bids (Bo)"]);
    await expect(text(ann)).toHaveValue("Ann: 7");
    await titles(ann).last().click();
    await expect(text(ann)).toHaveValue("Bo: nil, blind");
  });
});
