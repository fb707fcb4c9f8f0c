import { signal } from "@preact/signals";
import { t } from "../../language";
import { preference, setPreference } from "../../widgets/storage";
import { Meter } from "./meter";

const needsHttps = t(
  "Browsers give the microphone only to pages that come over HTTPS. You can listen. To speak, open this table by a link that begins with https://.",
);

export const ASKING = t("Waiting for the microphone. Allow it if the browser asks.");

function explain(error: unknown): string {
  switch (error instanceof DOMException && error.name) {
    case "NotAllowedError":
      return t(
        "The microphone is blocked, so you can only listen. Allow it in the site's settings, beside the address, and try again.",
      );
    case "NotFoundError":
      return t("No microphone was found, so you can only listen. Plug one in, and try again.");
    default:
      return t(
        "The microphone could not be opened, so you can only listen. Close other programs that use it, and try again.",
      );
  }
}

/** The player's microphone. It is open only while they are in voice. */
export class Microphone {
  /** A copy to send, which can be silenced while the meter goes on. */
  readonly track = signal<MediaStreamTrack | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);
  /** The browser has yet to answer, and may be asking the player. */
  readonly asking = signal(false);
  readonly devices = signal<{ id: string; label: string }[]>([]);
  readonly device = signal(preference("microphone"));
  meter: Meter | undefined;
  private stop: (() => void) | undefined;
  private opening = 0;

  async open(context: AudioContext): Promise<void> {
    this.close();
    const opening = this.opening;
    if (!navigator.mediaDevices) {
      this.problem.value = needsHttps;
      return;
    }
    this.asking.value = true;
    try {
      const stream = await this.ask();
      const [original] = stream.getAudioTracks();
      if (opening !== this.opening) return original.stop();
      this.stop = () => original.stop();
      const source = context.createMediaStreamSource(stream);
      const copy = Object.assign(original.clone(), { enabled: false });
      this.stop = () => {
        source.disconnect();
        original.stop();
        copy.stop();
      };
      // It was unplugged, and another may take its place.
      original.onended = () => this.open(context);
      this.meter = new Meter(source);
      this.track.value = copy;
      this.asking.value = false;
      this.device.value = original.getSettings().deviceId;
      await this.list();
    } catch (error) {
      if (opening !== this.opening) return;
      this.close();
      this.problem.value = explain(error);
    }
  }

  choose(id: string): void {
    setPreference("microphone", id);
  }

  async list(): Promise<void> {
    const inputs = (await navigator.mediaDevices.enumerateDevices()).filter((d) => d.kind === "audioinput");
    this.devices.value = inputs.map((d, n) => ({
      id: d.deviceId,
      label: d.label || t("Microphone {number}", { number: n + 1 }),
    }));
  }

  close(): void {
    this.opening++;
    this.stop?.();
    this.asking.value = false;
    this.stop = this.meter = this.track.value = this.problem.value = undefined;
  }

  /** Takes the usual microphone if the chosen one is gone. */
  private async ask(): Promise<MediaStream> {
    const audio = { echoCancellation: true, noiseSuppression: true, autoGainControl: true };
    const exact = preference("microphone");
    try {
      return await navigator.mediaDevices.getUserMedia({
        audio: exact ? { ...audio, deviceId: { exact } } : audio,
      });
    } catch (error) {
      if (!exact || (error instanceof DOMException && error.name === "NotAllowedError")) throw error;
      return navigator.mediaDevices.getUserMedia({ audio });
    }
  }
}
