import { Matrix4 } from "three";
import { expect, test } from "vitest";
import { pastePosition } from "./copy-paste";

const cubeAt = (x: number, z: number) => ({ matrix: new Matrix4().makeTranslation(x, 0.5, z) });

test.each([
  ["one piece is pasted on the point", [cubeAt(7, 7)], [1, 2.52, 3]],
  ["several are pasted around it", [cubeAt(6, 7), cubeAt(8, 3)], [0, 2.52, 5]],
])("%s", (_, pieces, first) => expect(pastePosition(pieces, [1, 2, 3])).toEqual(first));
