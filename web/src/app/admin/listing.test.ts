import { expect, test } from "vitest";
import type { ListedRoom } from "./api";
import { lastUse, matches, sizeOf } from "./listing";

const DAY = 86_400;
const now = Date.parse("2026-03-11T00:00:00Z");
const room: ListedRoom = {
  id: "abcdef0123",
  name: "Friday",
  bytes: 1,
  used: "2026-03-01T00:00:00Z",
  open: false,
  kept: false,
  member: "Zoë",
};

test("a size has the units of the server's limits", () => {
  expect([0, 1023, 1536, 50 * 2 ** 20, 10 * 2 ** 30].map(sizeOf)).toEqual([
    "0 B",
    "1023 B",
    "1.5 KiB",
    "50 MiB",
    "10 GiB",
  ]);
});

test("only a room that can expire says when", () => {
  expect(lastUse(room, 30 * DAY, now)).toBe("Used 10 days ago, expires in 20 days");
  expect(lastUse(room, 9 * DAY, now)).toBe("Used 10 days ago, expires soon");
  expect(lastUse(room, 0, now)).toBe("Used 10 days ago");
  expect(lastUse({ ...room, kept: true }, DAY, now)).toBe("Used 10 days ago");
  expect(lastUse({ ...room, open: true }, DAY, now)).toBe("In use");
});

test("a search finds a name, a member, or the start of an id that no word could be", () => {
  const found = ["", " fri", "ZOË", "abcdef01", "abc", "chess"].filter((search) => matches(room, search));
  expect(found).toEqual(["", " fri", "ZOË", "abcdef01"]);
});
