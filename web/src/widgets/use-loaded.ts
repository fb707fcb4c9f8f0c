import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

export interface Loaded<T> {
  value?: T;
  error?: unknown;
  reload(): Promise<void>;
}

/** Loads something when a component first shows. Neither `value` nor `error` is set until it is done. */
export function useLoaded<T>(load: () => Promise<T>): Loaded<T> {
  const state = useSignal<Omit<Loaded<T>, "reload">>({});
  const reload = async () => {
    try {
      state.value = { value: await load() };
    } catch (error) {
      state.value = { error };
    }
  };
  useEffect(() => void reload(), []);
  return { ...state.value, reload };
}
