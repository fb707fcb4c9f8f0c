import { expect, test } from "vitest";
import { roomIn, secretsIn } from "./link";

test.each([
  ["/r/abc23", "abc23"],
  ["/r/abc23/", "abc23"],
  ["/r/abc23.", "abc23"],
  ["/r/abc23).", "abc23"],
  ["/r/abc23%22,", "abc23"],
  ["/r/abc23/x", "abc23"],
  ["/r/", undefined],
  ["/nope", undefined],
])("the room of %s is %s", (path, room) => expect(roomIn(path)).toBe(room));

test.each([
  ["#owner=abc23).", { owner: "abc23" }],
  ["#pass=abc23.", { pass: "abc23" }],
  ["#owner=%E2%80%8B", {}],
  ["", {}],
])("the secrets of %j are %j", (hash, secrets) => expect(secretsIn(hash)).toEqual(secrets));
