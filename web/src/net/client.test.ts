import { deflateRawSync, inflateRawSync } from "node:zlib";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { Client } from "./index";

const AT = (x) => ({ position: [x, 0, 0], rotation: [0, 0, 0, 1] });
const STATE = { type: "update", tick: 1, reset: true, entities: [{ id: "pawn", prefab: "block" }] };

let sockets = [];
let peers = [];
let client = null;

/** What the client has sent on a socket or a data channel. */
class Wire {
  bufferedAmount = 0;
  texts = [];
  binaries = [];
  send(data) {
    if (typeof data === "string") this.texts.push(JSON.parse(data));
    else this.binaries.push(data);
  }
  say(message) {
    this.onmessage({
      data: message instanceof Uint8Array ? Uint8Array.from(message).buffer : JSON.stringify(message),
    });
  }
  of(type) {
    return this.texts.filter((message) => message.type === type);
  }
}

class Socket extends Wire {
  readyState = 1;
  constructor() {
    super();
    sockets.push(this);
  }
  close() {
    this.readyState = 3;
  }
  greet() {
    this.onopen();
    this.say({ type: "hello", version: 2 });
    return this;
  }
  admit(welcome = {}) {
    this.greet().say({
      type: "welcome",
      player: "me",
      token: "secret",
      seq: 0,
      maxIntentBytes: 16384,
      ...welcome,
    });
    this.say(STATE);
    return this;
  }
  /** Takes the inputs sent since the last call, by the layout of docs/manual/datagrams.md. */
  inputs() {
    return this.binaries.splice(0).map((frame) => {
      const view = new DataView(frame.buffer, 1);
      const flags = view.getUint8(3);
      const poses = [];
      for (let at = flags & 16 ? 8 : 4; at < view.byteLength; at += 22)
        poses.push([view.getUint32(at, true), view.getFloat32(at + 4, true)]);
      return { markers: flags & 7, ping: flags & 16 ? view.getUint32(4, true) : undefined, poses };
    });
  }
  pong(sent) {
    this.say(new Uint8Array([2, 2, ...new Uint8Array(new Uint32Array([sent, 1]).buffer)]));
  }
}

class Peer {
  channels = [];
  localDescription = { sdp: `offer ${peers.push(this)}` };
  createDataChannel(_, options) {
    this.channels[options.id] = Object.assign(new Wire(), { readyState: "connecting" });
    return this.channels[options.id];
  }
  async setLocalDescription() {}
  async setRemoteDescription({ sdp }) {
    this.answer = sdp;
  }
  close() {
    this.closed = true;
  }
  open() {
    for (const channel of this.channels) Object.assign(channel, { readyState: "open" }).onopen();
    return this.channels[0];
  }
}

function dial(options = {}) {
  const base = { name: "Ann", transport: "websocket", WebSocket: Socket, RTCPeerConnection: Peer };
  client = new Client("https://table.example/r/room#owner=key", { ...base, ...options });
  return client.connect().catch((error) => error);
}

function join(options) {
  dial(options);
  return sockets[0].admit();
}

/** Lets time pass until the client dials again. */
async function redial() {
  const before = sockets.length;
  while (sockets.length === before) await vi.advanceTimersToNextTimerAsync();
  return sockets.at(-1);
}

beforeEach(() => {
  vi.useFakeTimers();
  sockets = [];
  peers = [];
});

afterEach(() => {
  client?.close();
  expect(vi.getTimerCount()).toBe(0);
  vi.useRealTimers();
});

describe("choosing a transport", () => {
  test("uses WebRTC once both channels are open", async () => {
    const connected = dial({ transport: "auto" });
    const socket = sockets[0].greet();
    await vi.advanceTimersByTimeAsync(100);
    const reliable = peers[0].open();
    reliable.say({ type: "welcome", player: "me", token: "secret", seq: 0 });
    reliable.say(STATE);
    await connected;
    expect(socket.texts).toEqual([
      { type: "hello", version: 2, name: "Ann", ownerToken: "key", gameEvents: true },
      { type: "offer", sdp: "offer 1" },
      { type: "start", transport: "webrtc" },
    ]);
    expect([reliable.texts, peers[0].channels[1].binaries.length]).toEqual([[{ type: "ready" }], 1]);
    expect(client.stats).toMatchObject({ transport: "webrtc", fallback: false });
  });

  test("falls back to the WebSocket after 3 s", async () => {
    dial({ transport: "auto" });
    const socket = sockets[0].greet();
    await vi.advanceTimersByTimeAsync(2999);
    expect(socket.of("start")).toEqual([]);
    await vi.advanceTimersByTimeAsync(1);
    expect([socket.of("start")[0].transport, peers[0].closed, client.stats.fallback]).toEqual([
      "websocket",
      true,
      true,
    ]);
  });

  test("retries a failed attempt with a fresh peer, which gets only its own answer", async () => {
    dial({ transport: "auto" });
    const socket = sockets[0].greet();
    await vi.advanceTimersByTimeAsync(10);
    Object.assign(peers[0], { connectionState: "failed" }).onconnectionstatechange();
    await vi.advanceTimersByTimeAsync(10);
    socket.say({ type: "answer", sdp: "first" });
    expect(peers[1].answer).toBeUndefined();
    socket.say({ type: "answer", sdp: "second" });
    expect([peers[0].closed, peers[1].answer]).toEqual([true, "second"]);
  });

  test("falls back when WebRTC opens and then carries nothing", async () => {
    dial({ transport: "auto" });
    sockets[0].greet();
    await vi.advanceTimersByTimeAsync(10);
    peers[0].open();
    (await redial()).admit();
    expect([client.state, client.stats.fallback, peers.length]).toEqual(["connected", true, 1]);
  });

  test("never falls back when WebRTC is forced", async () => {
    const failed = dial({ transport: "webrtc" });
    sockets[0].greet();
    (await redial()).greet();
    (await redial()).greet();
    await vi.runAllTimersAsync();
    expect((await failed).message).toContain("WebRTC did not connect");
    expect(sockets.flatMap((socket) => socket.of("start"))).toEqual([]);
  });
});

test("an error with no close, as Node gives for a refused connection, is tried again within a second", async () => {
  join().onclose();
  (await redial()).onerror();
  await vi.advanceTimersByTimeAsync(1000);
  expect(sockets).toHaveLength(3);
});

describe("a device that wakes", () => {
  test("gives up a dead connection within a second, whatever had waited in its buffers", async () => {
    const socket = join();
    client.wake();
    socket.pong(0);
    socket.say({ type: "update", tick: 2 });
    await vi.advanceTimersByTimeAsync(1000);
    expect([client.state, sockets.length]).toEqual(["reconnecting", 2]);
  });

  test("is as quick about it after a stall has inflated the round trip", async () => {
    const socket = join();
    await vi.advanceTimersByTimeAsync(3000);
    socket.pong(Math.floor(performance.now()) - 3000);
    client.wake();
    await vi.advanceTimersByTimeAsync(1000);
    expect(client.state).toBe("reconnecting");
  });

  test("keeps a live one, and then has its usual patience", async () => {
    const socket = join();
    client.wake();
    for (let n = 0; n < 2; n++) {
      await vi.advanceTimersByTimeAsync(200);
      socket.pong(Math.floor(performance.now()) - 200);
    }
    await vi.advanceTimersByTimeAsync(4000);
    expect([client.state, sockets.length]).toEqual(["connected", 1]);
  });

  test.each(["pausing", "dialling"])("tries at once if it was %s, and only once", async (doing) => {
    join().onclose();
    for (let n = 0; n < 6; n++) (await redial()).onclose();
    await (doing === "dialling" ? redial() : vi.advanceTimersByTimeAsync(1));
    const before = sockets.length;
    client.wake();
    sockets[before].admit();
    await vi.advanceTimersByTimeAsync(4900);
    expect([client.state, sockets.filter(({ readyState }) => readyState === 1).length]).toEqual([
      "connected",
      1,
    ]);
  });

  test("stays out of a room that it has left", () => {
    join();
    client.close();
    client.wake();
    expect([client.state, sockets.length]).toEqual(["closed", 1]);
  });
});

describe("framing", () => {
  test("a large message is unpacked before those that follow it", async () => {
    const socket = join();
    const packed = deflateRawSync(
      JSON.stringify({ type: "update", tick: 2, entities: [{ id: "é", prefab: "d6", h: 2 }] }),
    );
    const seen = client.send({ type: "undo" }).then(() => client.replica.entities.has("é"));
    socket.say(new Uint8Array([1, ...packed.subarray(0, 9)]));
    socket.say(new Uint8Array([0, ...packed.subarray(9)]));
    socket.say({ type: "result", seq: 1, tick: 2, result: { ok: true } });
    expect(await seen).toBe(true);
  });

  test("an intent that fills the limit goes in chunks, and a larger one is refused unsent", async () => {
    const socket = join();
    socket.inputs();
    const intent = { type: "chat", text: "x".repeat(16384 - 25) };
    client.send(intent);
    expect(socket.binaries.map((chunk) => [chunk[0], chunk.length <= 16384])).toEqual([
      [1, true],
      [0, true],
    ]);
    const text = inflateRawSync(Buffer.concat(socket.binaries.map((chunk) => chunk.subarray(1))));
    expect(JSON.parse(text)).toEqual({ type: "intent", seq: 1, client: expect.any(String), intent });
    expect(await client.send({ ...intent, text: `${intent.text}x` })).toMatchObject({
      ok: false,
      reason: "limit",
    });
  });

  test("any bytes are either read or end the connection with a reason", async () => {
    let state = 1;
    const byte = () => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return state >>> 24;
    };
    let socket = join();
    for (let round = 0; round < 100; round++) {
      const ended = new Promise((resolve) => client.on("state", (_, cause) => resolve(cause)));
      for (let n = 0; n < 4; n++)
        socket.say(new Uint8Array([byte() % 3, byte() % 4, ...Array.from({ length: byte() % 40 }, byte)]));
      socket.say(new Uint8Array([9]));
      expect((await ended).reason).toBe("malformed");
      socket = (await redial()).admit();
    }
  });
});

describe("reconnecting", () => {
  test("resumes the player, and sends unanswered intents again under their numbers", async () => {
    const first = join();
    const states = [];
    client.on("state", (state) => states.push(state));
    client.send({ type: "roll", id: "answered" });
    const lost = client.send({ type: "roll", id: "lost" });
    first.say({ type: "result", seq: 1, tick: 2, result: { ok: true } });
    first.onclose();
    const second = await redial();
    client.send({ type: "roll", id: "offline" });
    second.admit({ seq: 2 });
    expect(second.of("hello")[0].token).toBe("secret");
    expect(second.of("intent").map(({ seq, intent }) => [seq, intent.id])).toEqual([
      [2, "lost"],
      [3, "offline"],
    ]);
    second.say({ type: "result", seq: 2, tick: 9, result: { ok: true } });
    expect([await lost, states]).toEqual([{ ok: true, tick: 9 }, ["reconnecting", "connected"]]);
  });

  test("joins anew when the token has expired, and does not repeat the old player's intents", async () => {
    const first = join();
    const lost = client.send({ type: "undo" });
    first.onclose();
    (await redial()).say({ type: "bye", reason: "expired", message: "Gone." });
    const third = (await redial()).admit({ player: "new" });
    expect([third.of("hello")[0].token, third.of("intent"), (await lost).reason]).toEqual([
      undefined,
      [],
      "unavailable",
    ]);
  });

  test("backs off, up to 5 s, and does not give up", async () => {
    join().onclose();
    const pauses = [];
    for (let n = 0; n < 12; n++) {
      const before = performance.now();
      (await redial()).onclose();
      pauses.push(performance.now() - before);
    }
    expect([pauses[0] <= 201, pauses[11] >= 2500, Math.max(...pauses) <= 5001]).toEqual([true, true, true]);
  });

  test("stops at a bye without retry, and answers what waits", async () => {
    const socket = join();
    const waiting = Promise.all([client.send({ type: "undo" }), client.sync()]);
    socket.say({ type: "bye", reason: "kicked", message: "You were removed." });
    expect(await waiting).toEqual([
      { ok: false, reason: "unavailable", message: "You were removed.", tick: 0 },
      false,
    ]);
    expect([client.state, vi.getTimerCount()]).toEqual(["closed", 0]);
  });

  test("a refusal to join is an error with the host's reason", async () => {
    const failed = dial();
    sockets[0].say({ type: "bye", reason: "seat", message: "That seat is taken." });
    expect(await failed).toMatchObject({ reason: "seat", message: "That seat is taken." });
  });

  test("takes 5 s of silence for a lost connection", async () => {
    join();
    await vi.advanceTimersByTimeAsync(4900);
    expect(client.state).toBe("connected");
    await vi.advanceTimersByTimeAsync(700);
    expect(client.state).toBe("reconnecting");
  });

  test("leaving waits for the host to confirm", async () => {
    const socket = join();
    const left = client.leave();
    expect([socket.of("leave").length, client.state]).toEqual([1, "connected"]);
    socket.say({ type: "bye", reason: "left", message: "Bye." });
    await left;
    expect(client.state).toBe("closed");
  });
});

describe("streams", () => {
  const hold = (socket, stream) =>
    socket.say({ type: "update", tick: 2, entities: [{ id: "pawn", prefab: "block", stream }] });

  test("an idle client sends one ping a second, and measures the round trip", async () => {
    const socket = join();
    for (let second = 0; second < 5; second++) {
      await vi.advanceTimersByTimeAsync(40);
      const inputs = socket.inputs();
      expect(inputs).toEqual([{ markers: 0, ping: expect.any(Number), poses: [] }]);
      socket.pong(inputs[0].ping);
      await vi.advanceTimersByTimeAsync(960);
    }
    expect(client.stats.roundTrip).toBe(40);
  });

  test("poses go at up to 60 Hz, and the last is repeated a few times", async () => {
    const socket = join();
    hold(socket, 7);
    for (let x = 1; x <= 250; x++) {
      client.streams.carry("pawn", AT(x));
      await vi.advanceTimersByTimeAsync(4);
    }
    await vi.advanceTimersByTimeAsync(2000);
    const xs = socket.inputs().flatMap(({ poses }) => poses.map(([, x]) => x));
    expect(xs.filter((x) => x < 250).length).toBeGreaterThanOrEqual(58);
    expect(xs.filter((x) => x < 250).length).toBeLessThanOrEqual(61);
    expect(xs.filter((x) => x === 250).length).toBe(6);
  });

  test("a pose waits for its hold, and never outlives it", async () => {
    const socket = join();
    const sent = async () => {
      await vi.advanceTimersByTimeAsync(20);
      return socket.inputs().flatMap(({ poses }) => poses);
    };
    client.streams.carry("pawn", AT(1));
    expect(await sent()).toEqual([]);
    hold(socket, 7);
    expect(await sent()).toEqual([[7, 1]]);
    hold(socket, undefined);
    hold(socket, 8);
    expect([await sent(), await sent()]).toEqual([[], []]);
    expect(() => client.streams.carry("pawn", AT(Number.NaN))).toThrow("finite");
  });

  test("hiding a marker is told several times", async () => {
    const socket = join();
    client.streams.marker("right", AT(1));
    await vi.advanceTimersByTimeAsync(300);
    expect(socket.inputs().at(-1)).toMatchObject({ markers: 4, poses: [[2, 1]] });
    client.streams.marker("right", null);
    await vi.advanceTimersByTimeAsync(190);
    expect(socket.inputs().map(({ markers }) => markers)).toEqual([0, 0, 0, 0, 0]);
  });
});

test("a client that knocks repeats the same knock until it is let in", async () => {
  const connected = dial({ knock: true });
  let socket = sockets[0];
  for (let tries = 0; tries < 5; tries++) {
    socket.onopen();
    socket.say({ type: "bye", reason: "knocking", message: "Wait.", retry: true });
    socket = await redial();
  }
  socket.admit();
  expect(await connected).toBeUndefined();
  const knocks = new Set(sockets.map((each) => each.of("hello")[0].knock));
  expect([...knocks]).toEqual([expect.any(String)]);
});
