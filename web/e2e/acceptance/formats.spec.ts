import { readFile } from "node:fs/promises";
import { expect, type Player, test } from "../fixtures";
import { artLoaded, dropAs, hueAt, stripes } from "../fixtures/files";

const sample = (name: string) =>
  readFile(new URL(`../../../internal/files/asset/testdata/${name}`, import.meta.url));

async function hueOf(player: Player, label: string): Promise<string> {
  const piece = (await player.entities()).find((entity) => entity.label === label);
  return hueAt(player.page, await player.spot(piece?.id ?? label));
}

test.use({ everyFrame: true });

test("compressed models open with their colours, and need nothing from elsewhere", async ({
  server,
  visit,
}) => {
  const ada = await (await visit((await server.room({ entities: [] })).ownerUrl)).join("Ada");
  const fetched: string[] = [];
  ada.page.on("request", (request) => fetched.push(request.url()));
  const hues = { draco: "red", meshopt: "blue", ktx2: "red" };
  const files = await Promise.all(
    Object.keys(hues).map(async (name) => [`${name}.gltf`, await sample(`${name}.gltf`)]),
  );
  await dropAs(ada.page, "Piece", Object.fromEntries(files));
  await artLoaded(ada.page, 3);
  for (const [label, hue] of Object.entries(hues))
    await expect.poll(() => hueOf(ada, label), label).toBe(hue);
  expect(fetched.filter((url) => new URL(url).origin !== new URL(server.url).origin)).toEqual([]);
});

test("an SVG becomes a token, and is served as a PNG", async ({ server, visit }) => {
  const ada = await (await visit((await server.room({ entities: [] })).ownerUrl)).join("Ada");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="blue"/></svg>`;
  await dropAs(ada.page, "Token", { "sea.svg": svg });
  await artLoaded(ada.page, 1);
  await expect.poll(() => hueOf(ada, "sea")).toBe("blue");
  const token = (await ada.entities()).find(({ image }) => image);
  const served = await ada.page.request.get(`${server.url}/api/assets/${token?.image?.asset}`);
  expect(served.headers()["content-type"]).toBe("image/png");
});

test("images make a die that shows them, and the log names the face", async ({ server, visit }) => {
  const ada = await (await visit((await server.room({ entities: [] })).ownerUrl)).join("Ada");
  const { page } = ada;
  await dropAs(page, "Die", {
    "1 Fire.png": await stripes(page, "#f00"),
    "2 Water.png": await stripes(page, "#00f"),
  });
  await artLoaded(page, 1);
  const die = (await ada.entities()).find(({ prefab }) => prefab === "d6");
  await ada.choose(die?.id ?? "", "Roll");
  await expect(page.getByText(/Ada rolled (Fire|Water)/).first()).toBeVisible({ timeout: 20_000 });
  await ada.still();
  const {
    face,
    size = [0.4, 0.4, 0.4],
    drawn,
  } = (await ada.entities()).filter(({ id }) => id === die?.id)[0];
  const [x, y, z] = drawn.position;
  expect(await hueAt(page, await ada.spot([x, y + size[1] / 2, z]))).toBe(face === "Fire" ? "red" : "blue");
});
