import type { Seek } from "./generated/wire";
import type { Intent, Outcome, Reason, Result } from "./intents";
import type { PastReply, Request, Welcome } from "./messages";

const MOST_WAITING = 1024;

interface Waiting {
  intent: Intent;
  bytes: number;
  /** Given when it is first sent, and kept for every later try. */
  seq: number | undefined;
  resolve(result: Result): void;
}

const encoder = new TextEncoder();

/** The intents, barriers and seeks that wait for the host's answer, across reconnections. */
export class Requests {
  private readonly intents = new Set<Waiting>();
  private readonly barriers = new Map<number, { settle: boolean; resolve(ok: boolean): void }>();
  private readonly seeks = new Map<number, { seek: Seek; resolve(reply: PastReply): void }>();
  /** Tells this tab's intents from those to which another tab of the player gave the same number. */
  private readonly client = crypto.getRandomValues(new Uint32Array(1)).join();
  private transmit: ((request: Request) => void) | undefined;
  private player: string | undefined;
  private seq = 0;
  private barrierSeq = 0;
  private seekSeq = 0;
  private maxBytes = Number.POSITIVE_INFINITY;

  intent(intent: Intent): Promise<Result> {
    return new Promise((resolve) => {
      // A copy, since the caller may go on writing to its vectors before this is sent again.
      const text = JSON.stringify(intent);
      const waiting = {
        intent: JSON.parse(text),
        bytes: encoder.encode(text).length,
        seq: undefined,
        resolve,
      };
      this.intents.add(waiting);
      if (this.intents.size > MOST_WAITING)
        this.refuse(waiting, "limit", "Too many actions are waiting for the server.");
      else this.sendIntent(waiting);
    });
  }

  barrier(settle: boolean): Promise<boolean> {
    return new Promise((resolve) => {
      this.barriers.set(++this.barrierSeq, { settle, resolve });
      this.transmit?.({ type: "barrier", seq: this.barrierSeq, settle });
    });
  }

  seek(seek: Seek): Promise<PastReply> {
    return new Promise((resolve) => {
      this.seeks.set(++this.seekSeq, { seek, resolve });
      this.transmit?.({ type: "past", seq: this.seekSeq, seek });
    });
  }

  /** Sends all that waits on a new connection. The host applies each number at most once. */
  resume(welcome: Welcome, transmit: (request: Request) => void): void {
    if (welcome.player !== this.player) {
      for (const waiting of this.intents) {
        if (waiting.seq !== undefined)
          this.refuse(waiting, "unavailable", "You were away too long, and joined anew.");
      }
      this.seq = 0;
    }
    this.player = welcome.player;
    this.seq = Math.max(this.seq, welcome.seq);
    this.maxBytes = welcome.maxIntentBytes || Number.POSITIVE_INFINITY;
    this.transmit = transmit;
    for (const waiting of this.intents) this.sendIntent(waiting);
    for (const [seq, { settle }] of this.barriers) transmit({ type: "barrier", seq, settle });
    for (const [seq, { seek }] of this.seeks) transmit({ type: "past", seq, seek });
  }

  pause(): void {
    this.transmit = undefined;
  }

  answerIntent(seq: number, tick: number, outcome: Outcome): void {
    for (const waiting of this.intents) {
      if (waiting.seq !== seq) continue;
      this.intents.delete(waiting);
      waiting.resolve({ ...outcome, tick });
      return;
    }
  }

  answerBarrier(seq: number, ok: boolean): void {
    this.barriers.get(seq)?.resolve(ok);
    this.barriers.delete(seq);
  }

  answerSeek(reply: PastReply): void {
    this.seeks.get(reply.seq)?.resolve(reply);
    this.seeks.delete(reply.seq);
  }

  /** Answers all that waits, when no connection will follow. */
  abandon(message: string): void {
    for (const waiting of this.intents) this.refuse(waiting, "unavailable", message);
    for (const seq of this.barriers.keys()) this.answerBarrier(seq, false);
    for (const seq of this.seeks.keys())
      this.answerSeek({ type: "past", seq, reason: "unavailable", message });
  }

  private sendIntent(waiting: Waiting): void {
    if (waiting.bytes > this.maxBytes) {
      this.refuse(
        waiting,
        "limit",
        `This action takes ${waiting.bytes} bytes, and the limit is ${this.maxBytes}.`,
      );
    } else if (this.transmit) {
      waiting.seq ??= ++this.seq;
      this.transmit({ type: "intent", seq: waiting.seq, client: this.client, intent: waiting.intent });
    }
  }

  private refuse(waiting: Waiting, reason: Reason, message: string): void {
    this.intents.delete(waiting);
    waiting.resolve({ ok: false, reason, message, tick: 0 });
  }
}
