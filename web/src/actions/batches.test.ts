import { describe, expect, it } from "vitest";
import type { Client, Intent } from "../net";
import { batchesOf, Gatherer, sendTogether } from "./batches";

/** A host that takes batches of up to `most` intents, and refuses anything that names the piece "locked". */
function host(most: number) {
  const applied: string[][] = [];
  const send = async (intent: Intent) => {
    const ids = (intent.type === "batch" ? intent.intents : [intent]).map(
      (part) => ("id" in part && part.id) || "",
    );
    if (ids.length > most) return { ok: false, reason: "limit", message: "Too long.", tick: 0 };
    if (ids.includes("locked")) return { ok: false, reason: "locked", message: "Locked.", tick: 1 };
    applied.push(ids);
    return { ok: true, tick: 1, id: ids[0], results: ids.map((id) => ({ ok: true, id })) };
  };
  return { applied, client: { send } as Pick<Client, "send"> };
}

const roll = (id: string): Intent => ({ type: "roll", id });

describe("sendTogether", () => {
  it.each([
    { name: "sends nothing for no intents", ids: "", most: 9, applied: [] },
    { name: "sends one batch if it fits", ids: "a b c", most: 9, applied: ["a b c"] },
    {
      name: "splits a batch that is past the limit",
      ids: "a b c d e f",
      most: 3,
      applied: ["a b c", "d e f"],
    },
    { name: "does the rest when one part is refused", ids: "a b locked d", most: 9, applied: ["a b", "d"] },
  ])("$name", async ({ ids, most, applied }) => {
    const fake = host(most);
    const names = ids.split(" ").filter(Boolean);
    const results = await sendTogether(fake.client, names.map(roll));
    expect(fake.applied.map((batch) => batch.join(" "))).toEqual(applied);
    expect(results).toMatchObject(names.map((id) => (id === "locked" ? { reason: id } : { ok: true, id })));
  });
});

it("a gatherer batches only what is sent together, and answers each", async () => {
  const { client, applied } = host(9);
  const gatherer = new Gatherer(client);
  const both = gatherer.together(() => ["a", "b"].map((id) => gatherer.send(roll(id))));
  const results = await Promise.all([...both, gatherer.send(roll("c"))]);
  expect(applied).toEqual([["a", "b"], ["c"]]);
  expect(results).toMatchObject([{ id: "a" }, { id: "b" }, { id: "c" }]);
});

it("many intents are split, in order, into batches that a host takes", () => {
  const intents = Array.from({ length: 2000 }, (_, n): Intent => ({ type: "delete", id: `würfel-${n}` }));
  const batches = batchesOf(intents);
  expect(batches.flat()).toEqual(intents);
  expect(Math.max(...batches.map((batch) => Buffer.byteLength(JSON.stringify(batch))))).toBeLessThan(16_000);
});
