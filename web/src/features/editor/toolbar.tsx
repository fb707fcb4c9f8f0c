import type { Signal } from "@preact/signals";
import { locale, t } from "../../language";
import { Icon, type IconShape } from "../../widgets/icon";
import { type Editor, type GizmoMode, snapSteps, type ToolName } from "./editor";
import { icon } from "./icons";
import { jointKinds, jointNames } from "./joining";

export interface Command {
  name: string;
  key?: string;
  shape: IconShape;
  on(): boolean;
  run(): void;
}

function choice<T>(state: Signal<T | undefined>, value: T): Pick<Command, "on" | "run"> {
  return {
    on: () => state.value === value,
    run() {
      state.value = state.value === value ? undefined : value;
    },
  };
}

function toggle(state: Signal<boolean>): Pick<Command, "on" | "run"> {
  return {
    on: () => state.value,
    run() {
      state.value = !state.value;
    },
  };
}

/** The toolbar's buttons, in groups. */
export function commandsOf(editor: Editor): Record<string, Command[]> {
  const mode = (name: string, key: string, value: GizmoMode): Command => ({
    name,
    key,
    shape: icon(value),
    on: () => editor.mode.value === value && !editor.tool.value,
    run() {
      editor.tool.value = undefined;
      editor.mode.value = value;
    },
  });
  const tool = (name: string, key: string, value: ToolName): Command => ({
    name,
    key,
    shape: value === "joint" ? "link" : icon(value),
    ...choice(editor.tool, value),
  });
  return {
    gizmos: [
      mode(t("Move"), "1", "translate"),
      mode(t("Rotate"), "2", "rotate"),
      mode(t("Scale", undefined, "verb"), "3", "scale"),
    ],
    tools: [
      tool(t("Draw a zone"), "4", "zone"),
      tool(t("Place snap points"), "5", "snap"),
      tool(t("Draw a joint"), "6", "joint"),
    ],
    options: [
      {
        name: t("Snap to {length} and {angle}°", {
          length: snapSteps.translate.toLocaleString(locale),
          angle: snapSteps.rotate,
        }),
        key: "7",
        shape: icon("snapping"),
        ...toggle(editor.snapping),
      },
      { name: t("Use the piece’s own axes"), key: "8", shape: icon("axes"), ...toggle(editor.ownAxes) },
    ],
    panels: [
      { name: t("Show the hierarchy"), shape: icon("tree"), ...choice(editor.panel, "hierarchy") },
      { name: t("Show the inspector"), shape: icon("sliders"), ...choice(editor.panel, "inspector") },
    ],
  };
}

export function Toolbar({ editor }: { editor: Editor }) {
  return (
    <>
      <section class="editor-toolbar panel" aria-label={t("Editor tools")}>
        {Object.entries(commandsOf(editor)).map(([group, commands]) => (
          <div key={group} class={`toolbar-${group}`}>
            {commands.map(({ name, key, shape, on, run }) => (
              <button
                key={name}
                type="button"
                class="button quiet square"
                title={key ? `${name} (${key})` : name}
                aria-label={name}
                aria-pressed={on()}
                onClick={run}
              >
                <Icon shape={shape} />
              </button>
            ))}
          </div>
        ))}
      </section>
      {editor.tool.value === "joint" && (
        <section class="editor-toolbar panel" aria-label={t("Kind of joint")}>
          {jointKinds.map((kind) => (
            <button
              key={kind}
              type="button"
              class="button quiet"
              aria-pressed={editor.jointKind.value === kind}
              onClick={() => {
                editor.jointKind.value = kind;
              }}
            >
              {jointNames[kind]}
            </button>
          ))}
        </section>
      )}
    </>
  );
}
