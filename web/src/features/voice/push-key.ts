import type { Table } from "../../table/table";
import type { Talk } from "./talk";

/** Lets a player who pushes to talk hold B. */
export function pushKey(table: Table, talk: Talk): void {
  const options = { signal: table.closed };
  let held: string | undefined;
  let lastPressed = "";
  const release = () => {
    if (held !== undefined) talk.pushing.value = false;
    held = undefined;
  };
  table.actions.add({
    name: "Push to talk",
    group: "Room",
    keys: ["B"],
    applies: () => talk.joined.peek() && talk.pushToTalk.peek(),
    run: () => {
      held = lastPressed;
      talk.pushing.value = true;
    },
  });
  // A key's name can change while it is held, as with Shift, and its code cannot.
  addEventListener("keydown", ({ code }) => (lastPressed = code), { ...options, capture: true });
  addEventListener("keyup", ({ code }) => code === held && release(), options);
  addEventListener("blur", release, options);
}
