import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { INTENT_NEEDS, type Intent, Replica, type Role } from "../net";
import { maySend } from "./permit";

/** The types of intent that the Go rules forbid a role. */
const vectors: { role: Role; editMode: boolean; denied: string[]; forbidden: string[] }[] = JSON.parse(
  readFileSync(new URL("../../../intents/testdata/permits.json", import.meta.url), "utf8"),
);

it.each(vectors)(
  "forbids what the host does: $role, edit mode $editMode, $denied denied",
  ({ role, editMode, denied, forbidden }) => {
    const replica = new Replica();
    replica.settings = { ...replica.settings, editMode, denied };
    const sight = { replica, actor: { id: "p", name: "P", role } };
    const types = Object.keys(INTENT_NEEDS) as Intent["type"][];
    expect(types.filter((type) => !maySend(sight, type))).toEqual(forbidden);
  },
);
