import { type AnimationAction, type AnimationClip, AnimationMixer, MathUtils, type Object3D } from "three";
import { type Animation, type Layer, layerTime } from "../../net";

/** The state that plays every clip that can go with the others. */
export const ALL = "*";

/** With no layer set, a model's clips loop on the host's clock. */
export const LOOP: Layer = { state: ALL, time: 0, since: 0, speed: 1 };

/** Each clip that moves nothing which an earlier one does. */
function together(clips: AnimationClip[]): AnimationClip[] {
  const moved = new Set<string>();
  return clips.filter(({ tracks }) => {
    if (tracks.some(({ name }) => moved.has(name))) return false;
    for (const { name } of tracks) moved.add(name);
    return true;
  });
}

/** Poses a model from its entity's layers and the host's clock alone, so that every player sees the same. */
export class ClipPlayer {
  playing: { layer: Layer; action: AnimationAction }[] = [];
  private readonly mixer: AnimationMixer;

  constructor(
    root: Object3D,
    private readonly clips: AnimationClip[],
  ) {
    this.mixer = new AnimationMixer(root);
  }

  follow(animation: Animation | undefined): void {
    const layers = Object.values(animation?.layers ?? {});
    this.mixer.stopAllAction();
    this.playing = (layers.length > 0 ? layers : [LOOP]).flatMap((layer) =>
      (layer.state === ALL
        ? together(this.clips)
        : this.clips.filter(({ name }) => name === layer.state)
      ).map((clip) => ({ layer, action: this.mixer.clipAction(clip).play() })),
    );
  }

  /** Takes a value of `Client.time`, and returns whether a later one would give another pose. */
  pose(time: number): boolean {
    let moving = false;
    for (let i = 0; i < this.playing.length; i++) {
      const { layer, action } = this.playing[i];
      action.time = MathUtils.euclideanModulo(layerTime(layer, time), action.getClip().duration || 1);
      moving ||= layer.speed !== 0;
    }
    this.mixer.update(0);
    return moving;
  }
}
