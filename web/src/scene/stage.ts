import { PerspectiveCamera, type Ray, Scene, Vector2, type Vector3, type WebGLRenderer } from "three";
import { Emitter } from "../net/emitter";
import type { Quality } from "./quality";
import { createRenderer } from "./renderer";

/** The time since the last frame. It is an object because V8 allocates for a fraction that is passed. */
export interface Elapsed {
  readonly seconds: number;
}

/**
 * Work for one frame, given the time in milliseconds and that since the last frame. It
 * returns true while it changes the picture, and allocates nothing. So it reads a signal by `value`:
 * `peek` makes a closure.
 */
export type Step = (now: number, elapsed: Elapsed) => boolean;

/** The order within a frame: input moves things, the replica is sampled, and the rest follows it. */
const phases = ["input", "replica", "follow"] as const;
export type Phase = (typeof phases)[number];

/** The canvas, and a frame loop that sleeps while nothing changes. */
export class Stage extends Emitter<{ resized: [] }> {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(36, 1, 0.2, 2000);
  readonly renderer: WebGLRenderer;
  readonly canvas: HTMLCanvasElement;
  /** Holds the canvas. It fills the window. */
  readonly element = document.createElement("div");
  /** In CSS pixels; zero until the element is on the page. */
  readonly size = new Vector2();
  /** How many frames have been drawn. */
  frames = 0;

  private readonly steps: Step[][] = phases.map(() => []);
  private request = 0;
  private sharpening = 0;
  private ratio = 0;
  private stale = true;
  private fine = false;
  private last = 0;
  private readonly elapsed = { seconds: 1 / 60 };

  constructor(
    readonly quality: Quality,
    private readonly closed: AbortSignal,
  ) {
    super();
    this.renderer = createRenderer(quality.drawing.value);
    this.canvas = this.renderer.domElement;
    this.element.className = "stage";
    this.element.append(this.canvas);
    this.canvas.addEventListener("webglcontextrestored", () => this.invalidate(true));
    const unfollow = quality.drawing.subscribe(() => this.invalidate(true));
    const sizes = new ResizeObserver(() => this.resize());
    sizes.observe(this.element);
    closed.addEventListener("abort", () => {
      unfollow();
      sizes.disconnect();
      cancelAnimationFrame(this.request);
      this.renderer.dispose();
      this.renderer.forceContextLoss();
    });
  }

  /** Runs a step in every frame, until the returned function is called. */
  onFrame(phase: Phase, step: Step): () => void {
    const at = phases.indexOf(phase);
    this.steps[at] = [...this.steps[at], step];
    this.wake();
    return () => {
      this.steps[at] = this.steps[at].filter((other) => other !== step);
    };
  }

  /** Runs the steps soon. They decide whether there is anything to draw. */
  wake(): void {
    if (this.request || this.closed.aborted || this.renderer.xr.isPresenting) return;
    if (this.sharpening) clearTimeout(this.sharpening);
    this.sharpening = 0;
    this.request = requestAnimationFrame(this.animate);
  }

  /** Draws a frame soon, with new shadows if something that casts one has changed. */
  invalidate(shadows = false): void {
    this.stale = true;
    if (shadows) this.renderer.shadowMap.needsUpdate = true;
    this.wake();
  }

  /** Draws a small change, such as a clock's. While nothing moves, the picture does not turn coarse for it. */
  touchUp(): void {
    this.fine = this.asleep;
    this.invalidate();
  }

  get asleep(): boolean {
    return this.request === 0 && this.sharpening === 0;
  }

  /** Runs the steps and draws what changed. A WebXR session calls this from its own loop. */
  frame(now: number): boolean {
    const { elapsed } = this;
    elapsed.seconds = (now - this.last) / 1000;
    if (this.last === 0) elapsed.seconds = 1 / 60;
    else if (elapsed.seconds > 0.25) elapsed.seconds = 0.25;
    let changed = false;
    for (let phase = 0; phase < this.steps.length; phase++) {
      const steps = this.steps[phase];
      for (let i = 0; i < steps.length; i++) {
        const moved = steps[i](now, elapsed);
        changed ||= moved;
      }
    }
    if (changed && this.last !== 0 && !this.renderer.xr.isPresenting) this.quality.note(elapsed);
    const { stillPixels, movingPixels } = this.quality.drawing.value;
    if (changed || this.stale || this.renderer.xr.isPresenting)
      this.draw(this.fine && !changed ? stillPixels : movingPixels);
    this.fine = false;
    if (changed || this.request || this.renderer.xr.isPresenting) this.last = now;
    else this.last = 0;
    return changed;
  }

  /** Sets `ray` to go through a point of the page, in CSS pixels. The stage fills the window. */
  rayThrough(x: number, y: number, ray: Ray): Ray {
    ray.origin.setFromMatrixPosition(this.camera.matrixWorld);
    ray.direction.set((x / this.size.x) * 2 - 1, 1 - (y / this.size.y) * 2, 0.5);
    ray.direction.unproject(this.camera).sub(ray.origin).normalize();
    return ray;
  }

  /** Turns a world point into a point of the page, in place. It is in front of the camera if |z| <= 1. */
  toPage(point: Vector3): Vector3 {
    point.project(this.camera);
    return point.set(((point.x + 1) / 2) * this.size.x, ((1 - point.y) / 2) * this.size.y, point.z);
  }

  private readonly animate = () => {
    this.request = 0;
    if (this.size.x === 0 || this.renderer.xr.isPresenting) return;
    const changed = this.frame(performance.now());
    if (changed) this.wake();
    this.sharpenLater();
  };

  private ratioFor(pixels: number): number {
    return Math.min(devicePixelRatio, 2, Math.sqrt(pixels / (this.size.x * this.size.y)));
  }

  private fitBuffer(pixels: number): void {
    const ratio = this.ratioFor(pixels);
    if (ratio === this.ratio) return;
    this.ratio = ratio;
    this.renderer.setDrawingBufferSize(this.size.x, this.size.y, ratio);
  }

  private draw(pixels: number): void {
    if (!this.renderer.xr.isPresenting) this.fitBuffer(pixels);
    this.stale = false;
    this.renderer.render(this.scene, this.camera);
    this.frames++;
  }

  /** Where motion is drawn coarsely, one fine frame follows when it has stopped. */
  private sharpenLater(): void {
    const { stillPixels } = this.quality.drawing.value;
    if (this.request || this.ratio === this.ratioFor(stillPixels)) return;
    this.sharpening = window.setTimeout(() => {
      this.sharpening = 0;
      if (!this.closed.aborted && !this.renderer.xr.isPresenting) this.draw(stillPixels);
    }, 400);
  }

  /** Fits the picture to the window, as is needed after a headset has had it. */
  resize(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0 || height === 0 || this.renderer.xr.isPresenting) return;
    this.size.set(width, height);
    this.ratio = 0;
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    this.emit("resized");
    this.invalidate();
  }
}
