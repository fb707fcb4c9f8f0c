import { expect, test } from "vitest";
import type { ColumnRole, PreviewColumn } from "../../net";
import { Casting } from "./roles";

const columns: PreviewColumn[] = [
  { heading: "a", role: "count", sample: "" },
  { heading: "b", role: "face", sample: "" },
  { heading: "c", role: "value", sample: "" },
];

test.each([
  ["a role that only one can have is taken from the other", "c:count", "value face count"],
  ["a slip that is put right leaves the others as they were", "c:count c:value", "count face value"],
  ["passing through roles leaves the others as they were", "c:count c:face c:notes", "count face notes"],
  ["a column that was given a role meanwhile keeps it", "c:count a:text c:value", "text face value"],
  ["a role goes back to the last that lost it", "b:count c:count c:notes", "value count notes"],
  ["a role that many can have is shared", "a:text c:text", "text face text"],
])("%s", (_, steps, expected) => {
  const casting = new Casting();
  let sheet = { columns };
  for (const [heading, role] of steps.split(" ").map((step) => step.split(":")))
    sheet = casting.assign(sheet, heading, role as ColumnRole);
  expect(sheet.columns.map(({ role }) => role).join(" ")).toBe(expected);
});
