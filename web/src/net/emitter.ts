type Listener<Args extends unknown[]> = (...args: Args) => void;

/** Typed events. `Events` maps each name to its listener's arguments. */
export class Emitter<Events extends Record<keyof Events, unknown[]>> {
  private readonly listeners: { [Name in keyof Events]?: Listener<Events[Name]>[] } = {};

  /** Adds a listener, and returns the function that removes it. */
  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): () => void {
    this.listeners[name] = [...(this.listeners[name] ?? []), listener];
    return () => {
      this.listeners[name] = (this.listeners[name] ?? []).filter((other) => other !== listener);
    };
  }

  protected emit<Name extends keyof Events>(name: Name, ...args: Events[Name]): void {
    for (const listener of this.listeners[name] ?? []) {
      try {
        listener(...args);
      } catch (error) {
        // Thrown on its own, so that a listener's fault cannot leave an update half told.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
