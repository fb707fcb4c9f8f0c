import { expect, expectAccessible, test } from "../fixtures";

test("a scene's faults are listed one to a line, and the last can be reached", async ({
  server,
  visit,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 400/);
  const { page } = await visit(server.url);
  const entities = Array.from({ length: 30 }, (_, i) =>
    JSON.stringify({ id: `p${i}`, prefab: "blok", scale: 2 }),
  );
  const buffer = Buffer.from(`{"entities": [\n${entities.join(",\n")}]}`);
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "den.json", mimeType: "application/json", buffer });

  const problem = page.getByRole("dialog").locator(".problem");
  await expect(problem).toContainText("it has 60 faults");
  const lines = (await problem.innerText()).split("\n");
  expect(lines).toHaveLength(61);
  expect(lines[60]).toBe(
    'Line 31, entity "p29", field "prefab": There is no prefab "blok". You may mean "block".',
  );
  await expectAccessible(page);

  const overhang = () => problem.evaluate((text) => text.getBoundingClientRect().bottom - window.innerHeight);
  await page.getByRole("dialog").hover();
  await page.mouse.wheel(0, 10_000);
  await expect.poll(overhang).toBeLessThanOrEqual(0);
});
