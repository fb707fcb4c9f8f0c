import { render, type Voice } from "./voices";

export interface Playing {
  /** From 0 to 1. */
  gain?: number;
  /** From -1 at the left to 1 at the right. */
  pan?: number;
  /** 1 is the voice's own pitch. */
  pitch?: number;
}

/** Also bounds what a context that the system has paused would play all at once when it resumes. */
const mostAtOnce = 16;

/** Plays voices in an audio context, through a curve that keeps their sum below full scale. */
export class Mixer {
  private readonly buffers = new Map<Voice, AudioBuffer>();
  private readonly input: GainNode;
  private sounding = 0;

  constructor(private readonly context: BaseAudioContext) {
    // The curve spans four times full scale. It is nearly straight for one sound, and levels off at 0.9.
    const curve = Float32Array.from({ length: 1025 }, (_, i) => 0.9 * Math.tanh((i / 512 - 1) * (4 / 0.9)));
    this.input = new GainNode(context, { gain: 1 / 4 });
    this.input.connect(new WaveShaperNode(context, { curve })).connect(context.destination);
  }

  play(voice: Voice, { gain = 1, pan = 0, pitch = 1 }: Playing = {}): void {
    if (this.sounding >= mostAtOnce) return;
    const { context } = this;
    const source = new AudioBufferSourceNode(context, { buffer: this.bufferOf(voice), playbackRate: pitch });
    const panner = new StereoPannerNode(context, { pan });
    source.connect(new GainNode(context, { gain })).connect(panner).connect(this.input);
    source.onended = () => {
      this.sounding--;
      panner.disconnect();
    };
    this.sounding++;
    source.start();
  }

  private bufferOf(voice: Voice): AudioBuffer {
    let buffer = this.buffers.get(voice);
    if (!buffer) {
      const { sampleRate } = this.context;
      const samples = render(voice, sampleRate);
      buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(samples, 0);
      this.buffers.set(voice, buffer);
    }
    return buffer;
  }
}
