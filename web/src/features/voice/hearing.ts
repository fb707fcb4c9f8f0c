import { signal } from "@preact/signals";
import { Matrix4, Vector3 } from "three";
import type { Voice } from "../../net/voice";
import type { Table } from "../../table/table";
import { preference, setPreference } from "../../widgets/storage";
import { keep, kept } from "./kept";
import { Lane } from "./lane";

export const LOUDEST = 2;

const toHead = new Matrix4();
const direction = new Vector3();

/** Plays the others' voices, each from where its player sits. */
export class Hearing {
  readonly placed = signal(preference("voices") !== "plain");
  /** By player, from 0 to `LOUDEST`. It is 1 for anyone else. */
  private readonly volumes = signal<Record<string, number>>({});
  private lanes: Lane[] = [];

  constructor(
    private readonly table: Table,
    private readonly voice: Voice,
  ) {
    for (const [player, volume] of Object.entries(kept(table.id).volumes ?? {}))
      if (Number.isFinite(volume)) this.setVolume(player, volume);
  }

  togglePlaced(): void {
    this.placed.value = !this.placed.peek();
    setPreference("voices", this.placed.peek() ? undefined : "plain");
  }

  volumeOf(player: string): number {
    return this.volumes.value[player] ?? 1;
  }

  setVolume(player: string, volume: number): void {
    this.volumes.value = { ...this.volumes.peek(), [player]: Math.min(LOUDEST, Math.max(0, volume)) };
    keep(this.table.id, { volumes: this.volumes.peek() });
  }

  /** Plays these tracks in place of the earlier ones. */
  play(tracks: MediaStreamTrack[], output: AudioNode | undefined): void {
    for (const lane of this.lanes) lane.close();
    this.lanes = output ? tracks.map((track) => new Lane(track, output)) : [];
  }

  /** Follows who is in each lane and where they are, and returns those who are speaking. */
  follow(now: number): string[] {
    const { stage, replica, motion } = this.table;
    const speaking: string[] = [];
    // A lane's speaker is known only once they have begun, and their first syllable must not be lost.
    const unknown = Math.min(1, ...Object.values(this.volumes.peek()));
    toHead.copy(stage.camera.matrixWorld).invert();
    for (const [n, lane] of this.lanes.entries()) {
      const player = replica.players.get(this.voice.speakerIn(n) ?? "");
      const head = this.placed.peek() ? motion.world(player?.avatar ?? "") : undefined;
      if (head) direction.fromArray(head.position).applyMatrix4(toHead).normalize();
      else direction.set(0, 0, -1);
      lane.set(
        player ? this.volumeOf(player.id) : unknown,
        direction,
        !!head && stage.renderer.xr.isPresenting,
      );
      if (player && lane.meter.read(now)) speaking.push(player.id);
    }
    return speaking;
  }
}
