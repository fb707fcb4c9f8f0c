// A page that holds only the TypeScript SDK, so that software rendering is in none of the figures.

import { Client, identity, localize, Motion } from "../../../src/net";
import { Voice } from "../../../src/net/voice";

const nextFrame = () => new Promise(requestAnimationFrame);

async function during(milliseconds, eachFrame = () => {}) {
  const start = await nextFrame();
  for (let now = start; now - start < milliseconds; now = await nextFrame()) eachFrame(now - start, now);
}

async function must(result) {
  if (!(await result).ok) throw new Error((await result).message);
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let client;

async function joinVoice() {
  const voice = new Voice(client);
  const tracks = await new Promise((resolve, reject) => {
    voice.on("lanes", resolve);
    voice.on("state", (_, problem) => problem && reject(new Error(problem.message)));
    voice.join();
  });
  return { voice, tracks };
}

globalThis.probe = {
  async join({ link, transport, spectate }) {
    client = new Client(link, { name: "Probe", transport, spectate });
    await client.connect();
  },

  /** Records when each snapshot arrives, from the first one on. */
  async listen(milliseconds) {
    await new Promise((resolve) => client.on("snapshot", resolve));
    const arrivals = [];
    let connection = 0;
    client.on("welcome", () => connection++);
    client.on("snapshot", (tick) => arrivals.push({ at: performance.now(), tick, connection }));
    await pause(milliseconds);
    return { arrivals, end: performance.now(), stats: client.stats };
  },

  /** Sings without a pause, and keeps every die rolling. */
  async talk() {
    const context = new AudioContext();
    const [tone, warble] = [300, 5].map(
      (frequency) => new OscillatorNode(context, { frequency, type: "triangle" }),
    );
    const { stream } = tone.connect(new MediaStreamAudioDestinationNode(context));
    warble.connect(new GainNode(context, { gain: 100 })).connect(tone.frequency);
    tone.start();
    warble.start();
    await (await joinVoice()).voice.speak(stream.getAudioTracks()[0]);
    const dice = [...client.replica.entities.values()].filter(({ prefab }) => prefab === "d6");
    setInterval(() => {
      for (let n = 0; n < dice.length; n += 50)
        client.send({
          type: "batch",
          intents: dice.slice(n, n + 50).map(({ id }) => ({ type: "roll", id })),
        });
    }, 1500);
  },

  /** Returns what the browser counted while it played the first lane. */
  async hear(milliseconds) {
    const { voice, tracks } = await joinVoice();
    await Object.assign(new Audio(), { srcObject: new MediaStream([tracks[0]]) }).play();
    let snapshots = 0;
    client.on("snapshot", () => snapshots++);
    await pause(milliseconds);
    const report = await voice.connection.getReceivers()[0].getStats();
    const got = [...report.values()].find(({ type }) => type === "inbound-rtp");
    return {
      snapshots,
      samples: got.totalSamplesReceived,
      concealed: got.concealedSamples / got.totalSamplesReceived,
      loss: got.packetsLost / (got.packetsLost + got.packetsReceived),
      buffered: got.jitterBufferDelay / got.jitterBufferEmittedCount,
    };
  },

  /** Carries the root along X at an even speed while turning it, stops dead, holds still and lets go. */
  async drag({ speed, milliseconds }) {
    await must(client.send({ type: "grab", id: "root" }));
    const [x, y, z] = client.replica.world("root").position;
    const poseAt = (time) => ({
      position: [x + (speed * time) / 1000, y, z],
      rotation: [0, Math.sin(time / 4000), 0, Math.cos(time / 4000)],
    });
    await during(milliseconds + 1500, (time) =>
      client.streams.carry("root", poseAt(Math.min(time, milliseconds))),
    );
    await must(client.send({ type: "release", id: "root", ...poseAt(milliseconds), velocity: [0, 0, 0] }));
  },

  /** Draws until the root has been carried and let go, and returns what each frame showed. */
  async watch() {
    const motion = new Motion(client);
    const frames = [];
    let wasHeld = false;
    for (let busy = true; busy; ) {
      const moving = motion.frame(await nextFrame());
      const root = motion.world("root");
      const offsets = {};
      for (const { id, prefab } of client.replica.entities.values()) {
        if (prefab === "block" && id !== "root")
          offsets[id] = localize(identity(), root, motion.world(id)).position;
      }
      frames.push({ x: root.position[0], offsets });
      const held = client.replica.entities.get("root").heldBy !== undefined;
      wasHeld ||= held;
      busy = !wasHeld || held || moving;
    }
    return { frames, stats: client.stats };
  },
};
