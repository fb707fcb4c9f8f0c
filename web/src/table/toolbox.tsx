// A mode with several implements, such as the pens or the fog's brushes, and the bar that chooses among them.

import { effect, type Signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { t } from "../language";
import { Icon, type IconShape } from "../widgets/icon";
import type { Tool } from "./pointer";
import type { Table } from "./table";
import "./toolbox.css";

export interface Implement extends Pick<Tool, "prompt" | "hover" | "press"> {
  name: string;
  icon: IconShape;
}

export interface Toolbox {
  name: string;
  implements: readonly Implement[];
  /** The name of the one in use. */
  chosen: Signal<string>;
  /** What else the bar has, such as a colour. */
  Options?: ComponentType;
}

/** Makes presses use a toolbox until Done, Escape or another tool. */
export function openToolbox({ pointer, closed }: Table, box: Toolbox, ended?: () => void): void {
  const current = () => box.implements.find(({ name }) => name === box.chosen.value) ?? box.implements[0];
  const Bar = () => (
    <section class="toolbox panel" aria-label={box.name}>
      <div class="toolbox-row">
        {box.implements.map(({ name, icon }) => (
          <button
            key={name}
            type="button"
            class="button quiet square"
            title={name}
            aria-label={name}
            aria-pressed={name === current().name}
            onClick={() => {
              box.chosen.value = name;
            }}
          >
            <Icon shape={icon} />
          </button>
        ))}
        {box.Options && <box.Options />}
        <button
          type="button"
          class="button quiet done"
          onClick={() => {
            pointer.tool.value = undefined;
          }}
        >
          {t("Done")}
        </button>
      </div>
      <p role="status">{current().prompt}</p>
    </section>
  );
  const tool: Tool = {
    get prompt() {
      return current().prompt;
    },
    hover: (aim) => current().hover?.(aim) ?? new Map(),
    press: (aim) => current().press(aim),
    sweeps: true,
    Bar,
  };
  pointer.tool.value = tool;
  const stop = effect(() => {
    if (pointer.tool.value === tool) return;
    stop();
    closed.removeEventListener("abort", stop);
    ended?.();
  });
  closed.addEventListener("abort", stop);
}
