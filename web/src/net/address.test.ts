import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseRoomLink } from "./address";

/** The Go SDK is held to the same links. One with no socket is refused. */
const links: { name: string; link: string; socket?: string; owner?: string }[] = JSON.parse(
  readFileSync(new URL("../../../host/client/testdata/links.json", import.meta.url), "utf8"),
);

test.each(links.filter(({ socket }) => socket))("reads $name", ({ link, socket, owner }) => {
  expect(parseRoomLink(link)).toEqual({ id: "abc", socketUrl: socket, ownerToken: owner });
});

test.each(links.filter(({ socket }) => !socket))("refuses a link with $name", ({ link }) => {
  expect(() => parseRoomLink(link)).toThrow("A room link looks like");
});
