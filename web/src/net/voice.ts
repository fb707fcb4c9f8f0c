// Voice for the TypeScript SDK. It is a module of its own, so that a page can fetch it on demand.

import type { Client } from "./client";
import { Emitter } from "./emitter";
import { VOICE_LANES } from "./generated/transport";

/** A call gets this long to connect, and this many tries in a row. */
const ATTEMPT_MS = 6000;
const ATTEMPTS = 3;
const PAUSE_MS = 500;
/** The host takes another offer this long after it has had too many. */
const LIMIT_MS = 2000;
/** Sound is held this long, so that the packets which repeat a lost one come in time. */
const BUFFER_MS = 80;

export type VoiceState = "off" | "connecting" | "connected";

/** Why voice has stopped by itself. */
export interface VoiceProblem {
  reason: "refused" | "unreachable" | "unsupported";
  message: string;
}

export interface VoiceChoices {
  to?: "all" | "team";
  /** Shows the others that this player only listens. */
  silent?: boolean;
}

export interface VoiceEvents {
  state: [state: VoiceState, problem: VoiceProblem | undefined];
  /** Each call brings new tracks. One speaker is in each at a time, whom `speakerIn` names. */
  lanes: [tracks: MediaStreamTrack[]];
}

let nextOffer = 1;

/** A client's voice. Once joined, it comes back by itself whenever the client does. */
export class Voice extends Emitter<VoiceEvents> {
  state: VoiceState = "off";
  /** The present call, for its statistics. */
  connection: RTCPeerConnection | undefined;

  private choices: VoiceChoices = {};
  private microphone: MediaStreamTrack | null = null;
  private receivers: RTCRtpReceiver[] = [];
  private offer = 0;
  private failures = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly client: Client,
    private readonly Peer: typeof RTCPeerConnection | undefined = globalThis.RTCPeerConnection,
  ) {
    super();
    client.on("state", (state) => {
      if (this.state === "off") return;
      this.failures = 0;
      if (state === "closed") this.enter("off");
      else this.call();
    });
    client.on("call", ({ seq, sdp, reason, message = "" }) => {
      if (seq !== this.offer) return;
      if (reason === "invalid") this.stop({ reason: "unsupported", message });
      else if (reason === "limit") this.callAfter(LIMIT_MS);
      else if (!sdp) this.failed(seq);
      else this.connection?.setRemoteDescription({ type: "answer", sdp }).catch(() => this.failed(seq));
    });
    client.replica.on("recordsChanged", (kind) => {
      if (kind === "voiceRules" && this.state !== "off" && client.replica.single(kind)?.off)
        this.enter("off", { reason: "refused", message: "An owner has switched voice off in this room." });
    });
  }

  /** Joins voice. `state` tells how it goes. */
  join(choices: VoiceChoices = {}): void {
    if (this.state !== "off") return;
    this.choices = choices;
    this.failures = 0;
    this.call();
  }

  leave(): void {
    if (this.state !== "off") this.stop();
  }

  /** Changes the choices, and resolves with whether the host has taken them. */
  async choose(choices: VoiceChoices): Promise<boolean> {
    this.choices = choices;
    return this.state !== "off" && (await this.client.send({ type: "voice", on: true, ...choices })).ok;
  }

  /** Sends a track from now on, or with null nothing. */
  async speak(track: MediaStreamTrack | null): Promise<void> {
    this.microphone = track;
    // It fails only on a call that has closed, and the next one takes the track.
    await this.connection
      ?.getSenders()[0]
      ?.replaceTrack(track)
      .catch(() => undefined);
  }

  /** The id of the player who was last heard in a lane. */
  speakerIn(lane: number): string | undefined {
    const [newest] = this.receivers[lane]?.getContributingSources() ?? [];
    for (const { id, source } of this.client.replica.records("voices").values())
      if (source === newest?.source) return id;
    return undefined;
  }

  private call(): void {
    this.enter("connecting");
    if (!this.Peer) this.stop({ reason: "unsupported", message: "There is no WebRTC here." });
    else if (this.client.state === "connected") {
      const offer = nextOffer++;
      this.offer = offer;
      this.dial(this.Peer, offer).catch(() => this.failed(offer));
    }
  }

  private async dial(Peer: typeof RTCPeerConnection, offer: number): Promise<void> {
    const joined = await this.client.send({ type: "voice", on: true, ...this.choices });
    if (this.offer !== offer) return;
    if (!joined.ok) {
      if (joined.reason === "forbidden") this.stop({ reason: "refused", message: joined.message });
      else this.failed(offer);
      return;
    }
    const peer = new Peer({ bundlePolicy: "max-bundle" });
    this.connection = peer;
    this.timer = setTimeout(() => this.failed(offer), ATTEMPT_MS);
    const codecs = globalThis.RTCRtpReceiver?.getCapabilities("audio")?.codecs ?? [];
    const wanted = ["audio/red", "audio/opus"].flatMap((type) => codecs.filter((c) => c.mimeType === type));
    for (let lane = 0; lane < VOICE_LANES; lane++) {
      const transceiver = peer.addTransceiver("audio", { direction: lane === 0 ? "sendrecv" : "recvonly" });
      transceiver.setCodecPreferences?.(wanted);
      transceiver.receiver.jitterBufferTarget = BUFFER_MS;
      this.receivers.push(transceiver.receiver);
    }
    peer.onconnectionstatechange = () => {
      if (peer.connectionState === "connected") this.connected(offer);
      else if (["disconnected", "failed"].includes(peer.connectionState)) this.failed(offer);
    };
    await this.speak(this.microphone);
    await peer.setLocalDescription();
    if (this.offer === offer) this.client.offerCall(offer, peer.localDescription?.sdp ?? "");
  }

  private connected(offer: number): void {
    if (this.offer !== offer) return;
    clearTimeout(this.timer);
    this.failures = 0;
    this.state = "connected";
    this.emit(
      "lanes",
      this.receivers.map(({ track }) => track),
    );
    this.emit("state", this.state, undefined);
  }

  private failed(offer: number): void {
    if (this.offer !== offer) return;
    this.failures++;
    if (this.failures >= ATTEMPTS) {
      this.stop({ reason: "unreachable", message: "The server's port answers over neither UDP nor TCP." });
      return;
    }
    this.callAfter(PAUSE_MS);
  }

  private callAfter(ms: number): void {
    this.enter("connecting");
    this.timer = setTimeout(() => this.call(), ms);
  }

  private stop(problem?: VoiceProblem): void {
    void this.client.send({ type: "voice", on: false });
    this.enter("off", problem);
  }

  /** Ends the present call. */
  private enter(state: "off" | "connecting", problem?: VoiceProblem): void {
    clearTimeout(this.timer);
    this.connection?.close();
    this.connection = undefined;
    this.receivers = [];
    this.offer = 0;
    if (this.state === "connected") this.emit("lanes", []);
    if (this.state === state) return;
    this.state = state;
    this.emit("state", state, problem);
  }
}
