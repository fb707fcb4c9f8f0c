import { describe, expect, it, vi } from "vitest";
import { Reorders } from "./reorders";

function dealt(cards: string) {
  const host = { cards, answered: () => {}, undo: vi.fn() };
  const reorders = new Reorders({
    ids: () => [...host.cards],
    async arrange(ids) {
      await Promise.resolve();
      host.cards = [...new Set([...ids, ...host.cards])].join("");
      return true;
    },
    answered: async () => host.answered(),
  });
  return { host, reorders };
}

describe("Reorders", () => {
  it("takes back each reordering before the host's step, however fast the keys come", async () => {
    const { host, reorders } = dealt("abc");
    void reorders.arrange([..."bac"]);
    void reorders.arrange([..."cba"]);
    await reorders.takeBack("undo", host.undo);
    expect(host.cards).toBe("bac");
    await reorders.takeBack("redo", host.undo);
    expect(host.cards).toBe("cba");
    await Promise.all([1, 2, 3].map(() => reorders.takeBack("undo", host.undo)));
    expect(host.cards).toBe("abc");
    expect(host.undo).toHaveBeenCalledOnce();
  });

  it("keeps no step for a card that is put back in its place", async () => {
    const { reorders } = dealt("abc");
    await reorders.arrange([..."abc"]);
    expect(reorders.has("undo")).toBe(false);
  });

  it("follows cards that others deal and recall", async () => {
    const { host, reorders } = dealt("abc");
    await reorders.arrange([..."cba"]);
    host.cards = "cad";
    await reorders.takeBack("undo", host.undo);
    expect(host.cards).toBe("acd");
    host.cards = "xy";
    expect(reorders.has("redo")).toBe(false);
  });

  it("gives way to a step that the host had not answered yet", async () => {
    const { host, reorders } = dealt("ab");
    await reorders.arrange([..."ba"]);
    host.answered = () => reorders.forget();
    await reorders.takeBack("undo", host.undo);
    expect(host.cards).toBe("ba");
    expect(host.undo).toHaveBeenCalledOnce();
  });
});
