import { expect, it } from "vitest";
import type { Entity } from "../net";
import { type Action, Actions, folded, keyName, subjectFor } from "./actions";

it.each([
  ["a letter is its capital", { key: "l", code: "KeyL" }, "L"],
  ["a letter follows the layout", { key: "a", code: "KeyQ" }, "A"],
  ["another alphabet falls back on the key's place", { key: "й", code: "KeyQ" }, "Q"],
  ["a symbol hides the Shift that makes it", { key: "?", code: "Slash", shiftKey: true }, "?"],
  ["Command counts as Ctrl", { key: "Z", code: "KeyZ", metaKey: true, shiftKey: true }, "Ctrl+Shift+Z"],
  ["the space bar has a name", { key: " ", code: "Space" }, "Space"],
])("%s", (_, press, name) => {
  expect(keyName({ ctrlKey: false, metaKey: false, shiftKey: false, ...press })).toBe(name);
});

it("a key runs the last added action that applies", () => {
  const actions = new Actions(() => false);
  const add = (name: string, applies: boolean) =>
    actions.add({ name, group: "", keys: ["R"], applies: () => applies, run() {} });
  add("roll", true);
  add("shuffle", true);
  add("rotate", false);
  expect(actions.forKey("R", {})?.name).toBe("shuffle");
});

it("a menu leaves out what an owner has turned off, whose key still asks the host", () => {
  const actions = new Actions((type) => type === "delete");
  const shared = { group: "", menu: "piece", run() {} } as const;
  actions.add(
    { ...shared, name: "flip", needs: "flip" },
    { ...shared, name: "delete", needs: "delete", keys: ["Delete"] },
    { ...shared, name: "select" },
  );
  expect(actions.inMenu("piece", {}).map(({ name }) => name)).toEqual(["flip", "select"]);
  expect(actions.forKey("Delete", {})?.name).toBe("delete");
});

it.each([
  ["a key that takes the selection ignores what is pointed at", true, "selected"],
  ["any other takes what is pointed at", false, "pointed"],
])("%s", (_, takesSelection, expected) => {
  const [entity, selected] = ["pointed", "selected"].map((id) => ({ id }) as Entity);
  const action = { name: "", group: "", takesSelection, run() {} };
  expect(subjectFor(action, { entity, selected }).entity?.id).toBe(expected);
});

it.each([
  ["a short menu is shown whole", 8, "cut spread lock copy claim"],
  ["in a long one, each fold stands where its last item did", 9, "Deck lock More"],
  ["an item that would be alone in its fold stays out", 10, "cut lock More", "spread"],
])("%s", (_, others, want, without = "") => {
  const item = (name: string, under?: Action["under"]): Action => ({ name, under, group: "", run() {} });
  const named = [
    item("cut", "Deck"),
    item("spread", "Deck"),
    item("lock"),
    item("copy", "More"),
    item("claim", "More"),
  ];
  const menu = [
    ...Array.from({ length: others }, () => item("")),
    ...named.filter(({ name }) => name !== without),
  ];
  expect(
    folded(menu)
      .map((each) => (typeof each === "string" ? each : each.name))
      .join(" ")
      .trim(),
  ).toBe(want);
});
