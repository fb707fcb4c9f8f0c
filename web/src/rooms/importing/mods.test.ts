import { expect, test } from "vitest";
import type { Picked } from "./files";
import { filesFor, inBatches, namedIn } from "./mods";

const picked = (path: string, size = 0): Picked => ({
  path,
  file: { name: path.split("/").at(-1), size } as File,
});
const paths = (files: Picked[]) => files.map(({ path }) => path);

test.each([
  ["a piece's image", '{"ImageURL": " http://a.example/x.png "}', "Images/httpaexamplexpng.png", true],
  ["a URL with escapes", '{"FaceURL": "http:\\/\\/a.example\\/x?a=1\\u0026b"}', "httpaexamplexa1b.JPG", true],
  [
    "the English of several",
    '{"MeshURL": "{fr}http://a.example/f{en}http://a.example/e"}',
    "httpaexamplee.obj",
    true,
  ],
  ["an old unique back", '{"BackURL": "http://a.example/b{Unique}"}', "httpaexampleb.png", true],
  ["a link with no scheme", '{"PDFUrl": "a.example/rules"}', "PDF/aexamplerules.PDF", true],
  ["what a script names", '{"LuaScript": "x = \\"http://a.example/s\\"\\ny()"}', "httpaexamples.png", true],
  [
    "a file that Steam has moved",
    '{"ImageURL": "http://cloud-3.steamusercontent.com/ugc/7/"}',
    "httpssteamusercontentaakamaihdnetugc7.png",
    true,
  ],
  [
    "not the game's decoded copy",
    '{"ImageURL": "http://a.example/x"}',
    "Images Raw/httpaexamplex.rawt",
    false,
  ],
  ["not the sky", '{"SkyURL": "http://a.example/x"}', "httpaexamplex.png", false],
  ["not another game's", '{"ImageURL": "http://a.example/x", "BackURL": ""}', "httpaexamplexy.png", false],
])("a Mods folder gives %s", (_, save, path, found) => {
  const { pieces, others } = namedIn(save);
  expect(paths(filesFor([...pieces, ...others], [picked(path), picked("é.png")]))).toEqual(
    found ? [path] : [],
  );
});

test("each batch is within the limit, and a file past it is left out", () => {
  const files = [
    picked("a", 4000),
    picked("b", 4000),
    picked("huge", 20_000),
    picked("c", 9000),
    picked("d", 10),
  ];
  expect(inBatches(files, 10_000).map(paths)).toEqual([
    ["a", "b"],
    ["c", "d"],
  ]);
  expect(inBatches(files, 10_000, 5000).map(paths)).toEqual([["a"], ["b"], ["c"], ["d"]]);
});
