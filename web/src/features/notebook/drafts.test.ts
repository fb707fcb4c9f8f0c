import { expect, test } from "vitest";
import { Drafts } from "./drafts";

const tab = { id: "a", revision: 1, title: "Bids", text: "", seats: ["red" as const] };

/** Drafts whose host gives these answers in turn. */
function drafting(id: string, ...answers) {
  const sent = [];
  const send = async (intent) => {
    sent.push(intent);
    return answers.shift();
  };
  const tabs = new Map();
  const client = { send, me: { name: "Ada" }, replica: { records: () => tabs }, maxIntentBytes: 16_384 };
  const room = { id, client, closed: AbortSignal.abort() };
  return { sent, tabs, room, drafts: new Drafts(room) };
}

test.each(["conflict", "not-found"])(
  "after a %s the text is kept as another tab, as private as it was",
  async (reason) => {
    const { drafts, sent } = drafting(
      reason,
      { ok: false, reason, message: "No." },
      { ok: true, id: "b", revision: 1 },
    );
    drafts.edit(tab, { text: "mine" });
    await drafts.save();
    expect(sent.at(-1)).toEqual({ type: "saveTab", title: "Bids (Ada)", text: "mine", seats: ["red"] });
    expect(drafts.all.value).toEqual({});
  },
);

test("a refused text stays, with the reason, through a reload", async () => {
  const refusal = { ok: false, reason: "limit", message: "Too long." };
  const { drafts, room } = drafting("refused", refusal, refusal, refusal);
  drafts.edit(tab, { text: "mine" });
  await drafts.save();
  expect(new Drafts(room).all.value.a).toMatchObject({ text: "mine", problem: "Too long." });
});

test.each([
  ["plain letters", "a", "about 16,200 letters, and this one has 20,000"],
  ["letters of three bytes", "札", "about 5,400 letters, and this one has 20,000"],
])("too long a text is measured in %s", async (name, letter, problem) => {
  const refusal = { ok: false, reason: "limit", message: "Too many bytes." };
  const { drafts } = drafting(name, refusal, refusal);
  drafts.edit(tab, { text: letter.repeat(20_000) });
  await drafts.save();
  expect(drafts.all.value.a.problem).toContain(problem);
});

test("a text that the host already has is not saved again", async () => {
  const { drafts, sent, tabs } = drafting("arrived");
  tabs.set("a", { ...tab, revision: 2, text: "mine" });
  drafts.edit(tab, { text: "mine" });
  await drafts.save();
  expect([sent, drafts.all.value]).toEqual([[], {}]);
});

test("another game's tab of the same id and revision is not written over", async () => {
  const conflict = { ok: false, reason: "conflict", message: "No." };
  const { drafts, sent, tabs } = drafting("changed", conflict, { ok: true, id: "b", revision: 1 });
  tabs.set("a", { ...tab, text: "other rules" });
  drafts.edit(tab, { text: "mine" });
  await drafts.save();
  expect(sent.map(({ revision }) => revision)).toEqual([0, undefined]);
});

test("what is typed while a save is on its way builds on that save", async () => {
  const answer = {};
  answer.promise = new Promise((resolve) => Object.assign(answer, { resolve }));
  const { drafts, sent } = drafting("typing", answer.promise, { ok: true, id: "a", revision: 3 });
  await drafts.save();
  drafts.edit(tab, { text: "one" });
  const saved = drafts.save();
  await expect.poll(() => sent).toHaveLength(1);
  drafts.edit(tab, { text: "one two" });
  answer.resolve({ ok: true, id: "a", revision: 2 });
  await saved;
  await drafts.save();
  expect(sent[1]).toMatchObject({ revision: 2, text: "one two" });
});
