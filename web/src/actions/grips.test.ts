import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { type Intent, identity, type Pose, type Quat, Replica } from "../net";
import type { EntityRecord } from "../net/messages";
import { type GripSource, Grips, type Toss } from "./grips";

const at = (x: number): Pose => ({ position: [x, 1, 0], rotation: [0, 0, 0, 1] });

/** A table whose host answers only when the test says so. */
function setUp() {
  const replica = new Replica();
  const records: EntityRecord[] = [
    { id: "base", prefab: "block" },
    { id: "figure", prefab: "block", parent: "base" },
    { id: "die", prefab: "d6" },
    { id: "board", prefab: "block", locked: true },
  ];
  replica.apply({ type: "update", tick: 0, reset: true, entities: records });
  const sent: Intent[] = [];
  const waiting: ((result: object) => void)[] = [];
  const drawn = new Map<string, number>();
  const motion = {
    world: () => identity(),
    override: (id: string, pose: Pose) => drawn.set(id, pose.position[0]),
    glideBack: vi.fn((id: string) => drawn.delete(id)),
    handOver: vi.fn((id: string) => drawn.delete(id)),
  };
  const send = (intent: Intent) => {
    sent.push(intent);
    return new Promise((resolve) => waiting.push(resolve));
  };
  const source = {
    client: { replica, send, streams: { carry: vi.fn(), drop: vi.fn() } },
    motion,
    sight: { replica, actor: { id: "me", name: "Me", role: "player", seat: "white" } },
  } as unknown as GripSource;
  const told: string[] = [];
  const grips = new Grips(source, (message) => told.push(message));
  const setHolder = (id: string, heldBy?: string) =>
    replica.apply({
      type: "update",
      tick: 1,
      entities: records.filter((r) => r.id === id).map((r) => ({ ...r, heldBy })),
    });
  const answer = async (result: object) => {
    waiting.shift()?.({ tick: 7, ...result });
    await Promise.resolve();
  };
  return {
    ...{ replica, streams: source.client.streams, grips, sent, drawn, motion, told, setHolder, answer },
    grab: (id: string, escalate = true) =>
      grips.grab(replica.entities.get(id) ?? expect.unreachable(), escalate),
    grant: (target: string) => {
      setHolder(target, "me");
      return answer({ ok: true, target, stream: 3 });
    },
    reconnect: () => replica.apply({ type: "update", tick: 0, reset: true, entities: records }),
    refuse: (reason: string) => answer({ ok: false, reason, message: reason }),
  };
}

describe("a grip", () => {
  it("moves the predicted target before the host answers, and lands it on release", async () => {
    const table = setUp();
    const grip = table.grab("figure");
    grip?.move(at(2));
    expect(table.drawn).toEqual(new Map([["base", 2]]));
    await table.grant("base");
    void grip?.release(at(3));
    await table.answer({ ok: true });
    expect(table.sent[1]).toEqual({ type: "release", id: "base", ...at(3), land: true, confirmed: false });
    expect(table.motion.handOver).toHaveBeenCalledWith("base", 7);
    expect(table.grips.active).toEqual([]);
  });

  it("sends no pose for a click, which would undo a flip that the page has yet to draw", async () => {
    const table = setUp();
    const grip = table.grab("die");
    await table.grant("die");
    void grip?.release(grip.pose, { land: false });
    expect(table.streams.carry).not.toHaveBeenCalled();
    expect(table.sent[1]).toEqual({ type: "release", id: "die", land: false, confirmed: false });
  });

  it("glides back and tells why when it is refused", async () => {
    const table = setUp();
    const grip = table.grab("die");
    grip?.move(at(2));
    await table.refuse("held");
    grip?.move(at(3));
    expect([table.drawn.size, table.told, table.grips.active]).toEqual([0, ["held"], []]);
  });

  it("switches to the target that the host names", async () => {
    const table = setUp();
    const grip = table.grab("figure");
    grip?.move(at(2));
    await table.grant("figure");
    grip?.move(at(3));
    expect(table.drawn).toEqual(new Map([["figure", 3]]));
  });

  it("leaves a piece still while a refusal is expected, and moves it if the host allows it", async () => {
    const table = setUp();
    const grip = table.grab("board");
    grip?.move(at(2));
    expect(table.drawn.size).toBe(0);
    await table.grant("board");
    grip?.move(at(3));
    expect(table.drawn.get("board")).toBe(3);
  });

  it("tells one refusal when it was released before the answer", async () => {
    const table = setUp();
    void table.grab("die")?.release(at(2));
    await table.refuse("held");
    await table.refuse("not-held");
    expect([table.drawn.size, table.told]).toEqual([0, ["held"]]);
  });

  it("lets go of another target that the host names after the release", async () => {
    const table = setUp();
    void table.grab("figure")?.release(at(2));
    await table.grant("figure");
    expect(table.sent.at(-1)).toEqual({ type: "release", id: "figure", land: true });
    expect(table.drawn.size).toBe(0);
  });

  it("keeps a second drag going while the first one's answers arrive", async () => {
    const table = setUp();
    void table.grab("die")?.release(at(2));
    const second = table.grab("die");
    second?.move(at(5));
    expect(table.sent.map(({ type }) => type)).toEqual(["grab", "release", "grab"]);
    await table.grant("die");
    table.setHolder("die");
    await table.answer({ ok: true });
    await table.grant("die");
    expect([second?.state, table.drawn.get("die")]).toEqual(["held", 5]);
  });

  it("ends when the host ends the hold", async () => {
    const table = setUp();
    const grip = table.grab("die");
    await table.grant("die");
    grip?.move(at(2));
    table.setHolder("die");
    expect([grip?.state, table.drawn.size]).toEqual(["ended", 0]);
  });

  it("takes its piece again after a reconnection, and carries on", async () => {
    const table = setUp();
    const grip = table.grab("figure");
    await table.grant("base");
    table.reconnect();
    grip?.move(at(2));
    expect(table.sent[1]).toEqual({ type: "grab", id: "base", escalate: false });
    await table.grant("base");
    expect([grip?.state, table.drawn.get("base")]).toEqual(["held", 2]);
  });

  it("ends if another player has its piece after a reconnection", async () => {
    const table = setUp();
    const grip = table.grab("die");
    await table.grant("die");
    table.reconnect();
    await table.refuse("held");
    expect([grip?.state, table.told]).toEqual(["ended", ["held"]]);
  });

  it("asks again when its grab was granted before a reconnection and answered after it", async () => {
    const table = setUp();
    const grip = table.grab("die");
    table.reconnect();
    await table.answer({ ok: true, target: "die" });
    await table.grant("die");
    expect([grip?.state, table.sent.length]).toEqual(["held", 2]);
  });

  it("puts its piece down where it was released during a reconnection", async () => {
    const table = setUp();
    const grip = table.grab("die");
    await table.grant("die");
    const released = grip?.release(at(3));
    table.reconnect();
    await table.refuse("not-held");
    await table.grant("die");
    await table.answer({ ok: true });
    expect(await released).toMatchObject({ ok: true });
    expect(table.sent.slice(2)).toMatchObject([{ type: "grab" }, { type: "release", ...at(3) }]);
  });

  it("leaves the drawing of a hinged assembly to the host", () => {
    const table = setUp();
    table.replica.apply({
      type: "update",
      tick: 1,
      joints: [{ id: "j", kind: "hinge", a: "board", b: "figure" }],
    });
    table.grab("base")?.move(at(2));
    expect(table.drawn.size).toBe(0);
    expect(table.streams.carry).toHaveBeenCalledWith("base", expect.objectContaining(at(2)));
  });

  it("is one of several, but never the second on one piece", () => {
    const table = setUp();
    table.grab("base");
    table.grab("figure", false);
    expect(table.grab("figure")).toBeUndefined();
    expect(table.grips.active.map(({ target }) => target)).toEqual(["base", "figure"]);
  });
});

describe("a hinged piece that is flicked", () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());
  const open: Quat = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  const flicked: Pose = { position: [0, 0, 0], rotation: open };

  async function holdLid() {
    const table = setUp();
    table.replica.apply({
      type: "update",
      tick: 1,
      joints: [{ id: "hinge", kind: "hinge", a: "board", b: "die" }],
    });
    const grip = table.grab("die") ?? expect.unreachable();
    await table.grant("die");
    return { ...table, grip, releases: () => table.sent.filter(({ type }) => type === "release") };
  }

  it("is let go once the host has swung it there, wherever the hand goes next", async () => {
    const { grip, replica, releases } = await holdLid();
    void grip.release(flicked);
    await vi.advanceTimersByTimeAsync(200);
    grip.move(at(5));
    void grip.release(at(5), { cancel: true });
    expect([releases(), grip.pose]).toMatchObject([[], flicked]);
    const entities = [{ id: "die", prefab: "d6", heldBy: "me", h: 1, rotation: open }];
    replica.apply({ type: "update", tick: 2, entities });
    await vi.advanceTimersByTimeAsync(20);
    expect(releases()).toMatchObject([{ ...flicked, land: true }]);
  });

  it("is let go after a second if it is blocked", async () => {
    const { grip, grips, releases } = await holdLid();
    void grip.release(flicked);
    await vi.advanceTimersByTimeAsync(1020);
    expect([releases().length, grips.active]).toEqual([1, []]);
  });

  it("is not released if the host ends the hold meanwhile", async () => {
    const { grip, releases, setHolder } = await holdLid();
    void grip.release(flicked);
    setHolder("die");
    await vi.advanceTimersByTimeAsync(1020);
    expect(releases()).toEqual([]);
  });

  it.each<Toss>([{ cancel: true }, { land: false }, { velocity: [9, 0, 0] }])(
    "waits for nothing with %o",
    async (toss) => {
      const { grip, releases } = await holdLid();
      void grip.release(flicked, toss);
      expect(releases()).toHaveLength(1);
    },
  );

  it("stays in the batch of its group", async () => {
    const { grip, grips, releases } = await holdLid();
    grips.together(() => void grip.release(flicked));
    expect(releases()).toHaveLength(1);
  });
});
