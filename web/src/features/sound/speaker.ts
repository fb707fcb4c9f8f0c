import { signal } from "@preact/signals";
import { preference, setPreference } from "../../widgets/storage";
import { Mixer, type Playing } from "./mixer";
import { Throttle } from "./throttle";
import type { Voice } from "./voices";

/** Milliseconds of silence after which the audio device is let go, to spare a battery. */
const idle = 30_000;

/** The page's sound output. It is silent until the player's first gesture, and while muted. */
export class Speaker {
  readonly muted = signal(preference("sound") === "off");
  private readonly throttle = new Throttle();
  private output: { context: AudioContext; mixer: Mixer } | undefined;
  private timer = 0;

  constructor(closed: AbortSignal) {
    const options = { signal: closed, capture: true };
    for (const gesture of ["pointerup", "keyup"]) addEventListener(gesture, () => this.open(), options);
    // Joining took a click, unless the page rejoined by itself.
    if (navigator.userActivation?.hasBeenActive) this.open();
    closed.addEventListener("abort", () => this.close());
  }

  toggle(): void {
    this.muted.value = !this.muted.peek();
    setPreference("sound", this.muted.peek() ? "off" : undefined);
    if (this.muted.peek()) this.close();
    else this.open();
  }

  /** Whether to play a voice now. Asking counts as playing it. */
  wants(voice: Voice): boolean {
    return this.output !== undefined && this.throttle.allows(voice, performance.now());
  }

  play(voice: Voice, playing?: Playing): void {
    if (!this.output) return;
    this.wake(this.output.context);
    this.output.mixer.play(voice, playing);
  }

  private open(): void {
    if (this.muted.peek() || typeof AudioContext === "undefined") return;
    if (!this.output) {
      const context = new AudioContext();
      this.output = { context, mixer: new Mixer(context) };
    }
    this.wake(this.output.context);
  }

  private wake(context: AudioContext): void {
    // A machine without a sound device refuses, and then stays silent.
    if (context.state !== "running") context.resume().catch(() => undefined);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => context.suspend().catch(() => undefined), idle);
  }

  private close(): void {
    clearTimeout(this.timer);
    void this.output?.context.close();
    this.output = undefined;
  }
}
