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
  const room = { id, client: { send, me: { name: "Ada" } }, closed: AbortSignal.abort() };
  return { sent, room, drafts: new Drafts(room) };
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
