/** A level of 0 is this many dB below full scale. */
const range = 60;
/** The level above which someone counts as speaking, and the milliseconds for which they then do. */
const speech = 0.25;
const linger = 350;

/** Measures the sound of a node. */
export class Meter {
  private readonly analyser: AnalyserNode;
  private readonly samples = new Float32Array(2048);
  private spoke = -Infinity;
  /** From 0 to 1, as of the last reading. */
  level = 0;

  constructor(source: AudioNode) {
    this.analyser = new AnalyserNode(source.context, { fftSize: this.samples.length });
    source.connect(this.analyser);
  }

  /** Takes a reading, and reports whether someone is speaking. */
  read(now: number): boolean {
    this.analyser.getFloatTimeDomainData(this.samples);
    let power = 0;
    for (const sample of this.samples) power += sample * sample;
    this.level = Math.max(0, 1 + (10 * Math.log10(power / this.samples.length)) / range);
    if (this.level > speech) this.spoke = now;
    return now - this.spoke < linger;
  }
}
