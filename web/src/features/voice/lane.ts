import type { Vector3 } from "three";
import { Meter } from "./meter";

/** Seconds in which a change of volume or place is mostly done, so that it makes no click. */
const glide = 0.02;

/** Plays one of a call's tracks, from a direction. */
export class Lane {
  readonly meter: Meter;
  private readonly element = new Audio();
  private readonly source: MediaStreamAudioSourceNode;
  private readonly gain: GainNode;
  private readonly panner: PannerNode;

  constructor(
    track: MediaStreamTrack,
    private readonly output: AudioNode,
  ) {
    const { context } = output;
    const stream = new MediaStream([track]);
    // Chromium decodes a remote track only while an element plays it.
    Object.assign(this.element, { muted: true, srcObject: stream });
    this.element.play().catch(() => undefined);
    this.source = new MediaStreamAudioSourceNode(context as AudioContext, { mediaStream: stream });
    this.gain = new GainNode(context, { gain: 0, channelCount: 1, channelCountMode: "explicit" });
    // The far end of the table is as loud as the next seat.
    this.panner = new PannerNode(context, { rolloffFactor: 0, positionZ: -1 });
    this.meter = new Meter(this.source);
    this.source.connect(this.gain).connect(this.panner).connect(output);
  }

  /** `direction` is in the space of the listener's head. A headset is worn, so it also gets front and back. */
  set(volume: number, direction: Vector3, inHeadset: boolean): void {
    const { panner } = this;
    const now = this.output.context.currentTime;
    const model = inHeadset ? "HRTF" : "equalpower";
    if (panner.panningModel !== model) panner.panningModel = model;
    this.gain.gain.setTargetAtTime(volume, now, glide);
    panner.positionX.value = direction.x;
    panner.positionY.value = direction.y;
    panner.positionZ.value = direction.z;
  }

  close(): void {
    this.element.srcObject = null;
    this.source.disconnect();
    this.panner.disconnect();
  }
}
