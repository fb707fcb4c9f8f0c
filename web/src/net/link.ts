import { Assembler, type Bytes, toChunks } from "./framing";
import { DATAGRAM_FRAME, MAX_FRAME, VERSION } from "./generated/transport";
import { type Bye, bye, type Hello, type HostMessage, type Request, type Transport } from "./messages";

const FALLBACK_MS = 3000;
const FALLBACK_AGAIN_MS = 1000;
/** With WebRTC forced there is nothing to fall back to, so each attempt gets longer. */
const ATTEMPT_MS = 8000;
const ATTEMPTS = 3;
const GREETING_MS = 10_000;
/** When the socket or a channel closes, the host's bye may still be on its way on the other. */
const BYE_GRACE_MS = 250;
const BACKLOG_BYTES = 64 * 1024;
const OPEN = 1;

export interface LinkOptions {
  /** `auto` tries WebRTC, and falls back to the WebSocket after 3 s. */
  transport?: Transport | "auto" | undefined;
  /** The last connection fell back, so WebRTC gets only 1 s. */
  fellBack?: boolean | undefined;
  /** For runtimes that have no global of that name. Without WebRTC, `auto` uses the WebSocket. */
  WebSocket?: typeof WebSocket | undefined;
  RTCPeerConnection?: typeof RTCPeerConnection | undefined;
}

export interface LinkHandlers {
  /** Signaling has ended, and both channels can be used. */
  started(transport: Transport): void;
  message(message: Exclude<HostMessage, Bye>): void;
  datagram(data: Bytes): void;
  /** Counts payload. Anything that arrives is a sign of life, even part of a message. */
  traffic(received: number, sent: number): void;
  /** The last call, unless `close` came first. */
  ended(reason: Bye): void;
}

type Signal = { type: "hello" } | { type: "answer"; sdp: string };

interface Attempt {
  peer: RTCPeerConnection;
  reliable: RTCDataChannel;
  unreliable: RTCDataChannel;
  offered: boolean;
}

const encoder = new TextEncoder();

/** One connection to a host: signaling, then both channels over WebRTC or the WebSocket. */
export class Link {
  /** Unset until signaling has ended. */
  transport: Transport | undefined;

  private readonly socket: WebSocket;
  private readonly assembler = new Assembler();
  private attempt: Attempt | undefined;
  private attempts = 0;
  private unanswered = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private closed = false;
  /** Set while a large message unpacks, which the later ones must wait for. */
  private backlog: Promise<void> | undefined;

  constructor(
    url: string,
    hello: Hello,
    private readonly options: LinkOptions,
    private readonly handlers: LinkHandlers,
  ) {
    const Socket = options.WebSocket ?? globalThis.WebSocket;
    if (!Socket)
      throw new Error("There is no WebSocket here. Pass one, or run Node with --experimental-websocket.");
    this.socket = new Socket(url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.signal({ type: "hello", version: VERSION, ...hello });
    this.socket.onmessage = (event) => this.receive(event.data);
    // Node's WebSocket fires no close after the error of a refused connection.
    this.socket.onerror = () => this.lost();
    this.socket.onclose = () => this.lost();
    this.after(GREETING_MS, () => this.end(bye("unreachable", "The server did not answer.", true)));
  }

  send(request: Request): void {
    const text = JSON.stringify(request);
    const bytes = encoder.encode(text);
    const channel = this.attempt?.reliable ?? this.socket;
    if (channel.readyState !== OPEN && channel.readyState !== "open") return;
    this.handlers.traffic(0, bytes.length);
    if (bytes.length <= MAX_FRAME) channel.send(text);
    else for (const chunk of toChunks(bytes)) channel.send(chunk);
  }

  /** Sends a datagram, unless the link is behind. */
  sendDatagram(data: Uint8Array): void {
    const channel = this.attempt?.unreliable ?? this.socket;
    if (
      (channel.readyState !== OPEN && channel.readyState !== "open") ||
      channel.bufferedAmount > BACKLOG_BYTES
    )
      return;
    const prefix = this.attempt ? 0 : 1;
    const frame = new Uint8Array(prefix + data.length);
    frame[0] = DATAGRAM_FRAME;
    frame.set(data, prefix);
    this.handlers.traffic(0, frame.length);
    channel.send(frame);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.abandonAttempt();
    this.socket.close();
  }

  private receive(data: string | ArrayBuffer): void {
    if (this.closed) return;
    try {
      if (typeof data === "string") {
        this.handlers.traffic(data.length, 0);
        if (this.backlog) this.enqueue(async () => data);
        else this.dispatch(data);
        return;
      }
      const bytes = new Uint8Array(data);
      this.handlers.traffic(bytes.length, 0);
      if (bytes[0] === DATAGRAM_FRAME) {
        this.handlers.datagram(bytes.subarray(1));
        return;
      }
      const whole = this.assembler.add(bytes);
      if (whole) this.enqueue(whole);
    } catch (error) {
      this.unreadable(error);
    }
  }

  private enqueue(read: () => Promise<string>): void {
    const backlog = (this.backlog ?? Promise.resolve())
      .then(read)
      .then((text) => this.dispatch(text))
      .catch((error) => this.unreadable(error))
      .then(() => {
        if (this.backlog === backlog) this.backlog = undefined;
      });
    this.backlog = backlog;
  }

  private dispatch(text: string): void {
    if (this.closed) return;
    const message: HostMessage | Signal = JSON.parse(text);
    if (message.type === "bye") this.end(message);
    else if (message.type === "hello") this.negotiate();
    else if (message.type === "answer") this.answered(message.sdp);
    else this.handlers.message(message);
  }

  private negotiate(): void {
    if (this.options.transport === "websocket") {
      this.start("websocket");
      return;
    }
    if (this.options.transport !== "webrtc")
      this.after(this.options.fellBack ? FALLBACK_AGAIN_MS : FALLBACK_MS, () => this.start("websocket"));
    this.offer();
  }

  private offer(): void {
    if (this.closed || this.transport) return;
    this.abandonAttempt();
    const forced = this.options.transport === "webrtc";
    const Peer = this.options.RTCPeerConnection ?? globalThis.RTCPeerConnection;
    this.attempts++;
    if (!Peer || this.attempts > ATTEMPTS) {
      if (forced)
        this.end(bye("unreachable", "WebRTC did not connect. Is the server's UDP port open?", true));
      else this.start("websocket");
      return;
    }
    if (forced) this.after(ATTEMPT_MS, () => this.offer());
    const number = this.attempts;
    this.open(Peer).catch(() => {
      if (this.attempts === number) this.offer();
    });
  }

  private async open(Peer: typeof RTCPeerConnection): Promise<void> {
    const peer = new Peer();
    const reliable = peer.createDataChannel("reliable", { negotiated: true, id: 0 });
    const unreliable = peer.createDataChannel("unreliable", {
      negotiated: true,
      id: 1,
      ordered: false,
      maxRetransmits: 0,
    });
    const attempt = { peer, reliable, unreliable, offered: false };
    this.attempt = attempt;
    const failed = () => {
      if (this.attempt !== attempt) return;
      if (this.transport) this.lost();
      else this.offer();
    };
    peer.onconnectionstatechange = () => {
      if (peer.connectionState === "failed") failed();
    };
    for (const channel of [reliable, unreliable]) {
      channel.binaryType = "arraybuffer";
      channel.onclose = failed;
      channel.onopen = () => {
        if (this.attempt === attempt && reliable.readyState === "open" && unreliable.readyState === "open")
          this.start("webrtc");
      };
    }
    reliable.onmessage = (event) => this.receive(event.data);
    unreliable.onmessage = ({ data }) => {
      if (this.closed || typeof data === "string") return;
      this.handlers.traffic(data.byteLength, 0);
      this.handlers.datagram(new Uint8Array(data));
    };
    await peer.setLocalDescription();
    if (this.attempt !== attempt) return;
    attempt.offered = true;
    this.unanswered++;
    this.signal({ type: "offer", sdp: peer.localDescription?.sdp });
  }

  /** Answers come in the order of the offers, and only the last is for the current attempt. */
  private answered(sdp: string): void {
    const { attempt } = this;
    this.unanswered--;
    if (this.unanswered > 0 || !attempt?.offered) return;
    attempt.peer.setRemoteDescription({ type: "answer", sdp }).catch(() => {
      if (this.attempt === attempt) this.offer();
    });
  }

  private start(transport: Transport): void {
    if (this.transport) return;
    if (transport === "websocket") this.abandonAttempt();
    this.transport = transport;
    this.signal({ type: "start", transport });
    clearTimeout(this.timer);
    this.handlers.started(transport);
  }

  private abandonAttempt(): void {
    const peer = this.attempt?.peer;
    this.attempt = undefined;
    peer?.close();
  }

  private signal(message: object): void {
    if (this.socket.readyState === OPEN) this.socket.send(JSON.stringify(message));
  }

  private lost(): void {
    if (this.closed) return;
    const message = this.transport ? "The connection was lost." : "The server cannot be reached.";
    this.after(this.transport === "webrtc" ? BYE_GRACE_MS : 0, async () => {
      await this.backlog;
      this.end(bye("unreachable", message, true));
    });
  }

  private unreadable(error: unknown): void {
    this.end(
      bye(
        "malformed",
        `The server sent something unreadable: ${error instanceof Error ? error.message : error}.`,
        true,
      ),
    );
  }

  private end(reason: Bye): void {
    if (this.closed) return;
    this.close();
    this.handlers.ended(reason);
  }

  private after(milliseconds: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }
}
