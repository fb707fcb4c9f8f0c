import { readdir, readFile } from "node:fs/promises";
import { join, parse } from "node:path";
import { expect, test } from "../fixtures";
import { artLoaded, clipLead, dropAs } from "../fixtures/files";

const folder = join(process.env.BAIZE_SAMPLES ?? "", "gltf");
/** The length of each sample's first clip, in seconds. */
const durations: Record<string, number> = { BoxAnimated: 3.70833, RiggedFigure: 1.25 };

test("the sample models stand upright, and play in step for a late joiner", async ({ server, visit }) => {
  const room = await server.room({ entities: [] });
  const ada = await (await visit(room.ownerUrl)).join("Ada");
  const names = await readdir(folder);
  const files = await Promise.all(names.map(async (name) => [name, await readFile(join(folder, name))]));
  await dropAs(ada.page, "Piece", Object.fromEntries(files));
  const ben = await (await visit(room.url)).join("Ben");
  const labels = names.filter((name) => /\.(glb|gltf)$/.test(name)).map((name) => parse(name).name);
  for (const { page } of [ada, ben]) await artLoaded(page, labels.length);

  const models = (await ben.entities()).filter(({ model }) => model);
  expect(models.map(({ label }) => label).sort()).toEqual(labels.sort());
  for (const { id, label = "", size = [0, 0, 0], drawn } of models) {
    expect(Math.max(...size), label).toBeGreaterThan(0.5);
    expect(Math.max(...size), label).toBeLessThan(3);
    expect(drawn.position[1], label).toBeCloseTo(size[1] / 2, 1);
    expect(Math.hypot(drawn.rotation[0], drawn.rotation[2]), label).toBeLessThan(0.005);
    const duration = durations[label];
    if (!duration) continue;
    const apart = async () => {
      const [one, other] = await Promise.all([ada, ben].map(({ page }) => clipLead(page, id)));
      return Math.abs(one - other - duration * Math.round((one - other) / duration));
    };
    for (let sample = 0; sample < 3; sample++)
      await expect.poll(apart, { message: label }).toBeLessThan(0.05);
  }
  const standing = (label: string) => models.find((model) => model.label === label)?.size ?? [0, 0, 0];
  for (const label of ["RiggedFigure", "Knight White"])
    expect(standing(label)[1], label).toBe(Math.max(...standing(label)));
});
