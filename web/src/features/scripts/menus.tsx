import type { Action, Subject } from "../../actions/actions";
import { t } from "../../language";
import type { Widget } from "../../net";
import { Dialog, openDialog } from "../../widgets/dialog";
import { plainText } from "../../widgets/rich-text";
import type { Controls } from "./controls";
import { askFor } from "./entry";
import { Field } from "./field";
import { descendants, type Node } from "./tree";

const icon = { outline: "M3 8h18v8H3zM8 12h8" };

/** A piece's controls, or else those that no piece's menu reaches: the screen's, and those of zones and scenery. */
function nodesOf({ frames, screen, table }: Controls, { entity }: Subject): Node[] {
  const belongs = (id = "") =>
    entity ? id === entity.id : (table.replica.entities.get(id)?.scenery ?? true);
  const framed = frames.value.flatMap(({ widget, children }) => (belongs(widget.entity) ? children : []));
  return entity ? framed : [...screen.value, ...framed];
}

function listed(controls: Controls, subject: Subject): Widget[] {
  const widgets = [...descendants(nodesOf(controls, subject))].map(({ widget }) => widget);
  return widgets.filter((widget) => widget.type !== "menu" && controls.of(widget));
}

function Row({ controls, widget, number }: { controls: Controls; widget: Widget; number: number }) {
  const { kind, label = "", value } = controls.of(widget) ?? {};
  const { minValue = 0, maxValue = 1, wholeNumbers, tooltip } = widget.style ?? {};
  const name =
    [...new Set([label.trim(), plainText(tooltip)])].filter(Boolean).join(": ") ||
    t("Control {number}", { number });
  const inHeadset = controls.table.stage.renderer.xr.isPresenting;
  if (kind === "dropdown" || (kind === "input" && inHeadset)) {
    return (
      <button type="button" class="button" onClick={() => askFor(controls, widget)}>
        {name}: {value}
      </button>
    );
  }
  if (kind === "input") return <Field controls={controls} widget={widget} class="input" />;
  if (kind === "button") {
    return (
      <button
        type="button"
        class="button"
        onClick={({ shiftKey }) => controls.press(widget, { alt: shiftKey })}
        onContextMenu={(event) => {
          event.preventDefault();
          void controls.press(widget, { alt: true });
        }}
      >
        {name}
      </button>
    );
  }
  if (kind === "toggle") {
    return (
      <label class="row">
        <input type="checkbox" checked={value === true} onChange={() => controls.press(widget)} />
        {name}
      </label>
    );
  }
  return (
    <label class="field">
      <span>{name}</span>
      <input
        type="number"
        class="input"
        min={minValue}
        max={maxValue}
        step={wholeNumbers ? 1 : "any"}
        value={Number(value)}
        onInput={({ currentTarget: { value } }) => value && controls.enter(widget, value)}
      />
    </label>
  );
}

/** Offers controls as a plain list, for a keyboard, a screen reader, a small screen or a headset. */
function List({ controls, subject }: { controls: Controls; subject: Subject }) {
  const { table } = controls;
  table.revision.value;
  const { entity, point } = subject;
  return (
    <Dialog title={entity ? table.nameOf(entity) : t("Game controls")}>
      <div class="control-list">
        {listed(controls, subject).map((widget, at) => (
          <Row key={widget.id} controls={controls} widget={widget} number={at + 1} />
        ))}
        {controls.ofType("hotkey").map((hotkey) => (
          <button
            key={hotkey.id}
            type="button"
            class="button quiet"
            onClick={() => {
              const at = { over: entity?.id, position: point };
              void controls.press(hotkey, at);
              if (hotkey.events) void controls.press(hotkey, { ...at, event: "mouseup" });
            }}
          >
            {plainText(hotkey.text)}
          </button>
        ))}
      </div>
    </Dialog>
  );
}

/** Puts the scripts' items in the menus of pieces and of the table, with one that lists their other controls. */
export function menus(controls: Controls): void {
  controls.table.actions.sources.push((subject) => {
    const { entity, point } = subject;
    const shared = {
      group: t("Game"),
      menu: entity ? (entity.hand ? "hand" : "piece") : "table",
      order: 0,
    } as const;
    const items = controls.ofType("menu", [
      ...(entity ? [] : controls.loose.value),
      ...nodesOf(controls, subject),
    ]);
    const actions = items
      .filter((item) => controls.of(item))
      .map(
        (item): Action => ({
          ...shared,
          name: item.id,
          label: () => plainText(item.text),
          keepsOpen: item.keepOpen,
          run: () => controls.press(item, { position: point }),
        }),
      );
    if (listed(controls, subject).length + controls.ofType("hotkey").length === 0) return actions;
    const run = () => openDialog(<List controls={controls} subject={subject} />);
    return [...actions, { ...shared, name: t("Game controls…"), icon, run }];
  });
}
