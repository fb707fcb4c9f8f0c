import { expect, it } from "vitest";
import type { Sketch, Vec3 } from "../../net";
import { publicPart } from "./public-part";

const along = (...xs: number[]) => xs.map((x): Vec3 => [x, 0, 0]);

it.each<[string, Omit<Sketch, "id">, Partial<Sketch>[]]>([
  ["a stroke in the open is whole", { points: along(0, 1) }, [{ points: along(0, 1) }]],
  [
    "a stroke lacks its hidden points",
    { points: along(0, 1, 9, 2) },
    [{ points: along(0, 1, 2), gaps: [2] }],
  ],
  ["a stroke in the fog is left out", { points: along(8, 9) }, []],
  ["so is an arrow into it", { points: along(0, 9), shape: "arrow" }, []],
  ["and a text that runs into it", { points: along(5, 6), text: "Trap" }, []],
  ["and what is for one seat", { points: along(0, 1), seats: ["black"] }, []],
])("%s", (_, sketch, want) => {
  expect(publicPart({ id: "s", ...sketch }, ([x]) => x > 5)).toMatchObject(want);
});
