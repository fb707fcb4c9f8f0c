import type { CSSProperties, VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Control, Style, Widget } from "../../net";
import { slop } from "../../table/pointer";
import type { Controls } from "./controls";
import { Field } from "./field";
import { type Box, scrolls } from "./layout";
import { FIELD_PADDING, isClear, marksOf, wayOf } from "./marks";
import { alignmentOf, type Pair, pair } from "./rect";
import { Marks, placeOf } from "./screen-marks";
import { DEFAULT_SIZE } from "./text";

interface Props {
  controls: Controls;
  box: Box;
}

function transformOf({
  rotation: [x = 0, y = 0, z = 0] = [],
  scale: [wide = 1, high = wide] = [],
}: Style): string | undefined {
  return x || y || z || wide !== 1 || high !== 1
    ? `rotateY(${y}deg) rotateX(${-x}deg) rotate(${-z}deg) scale(${wide}, ${high})`
    : undefined;
}

function fieldStyle({
  fontSize = DEFAULT_SIZE,
  textColor = "#323232",
  textAlignment = "left",
}: Style): CSSProperties {
  const textAlign = ["left", "center", "right"][2 * alignmentOf(textAlignment)[0]];
  return {
    fontSize: `${fontSize}px`,
    "--ink": textColor,
    textAlign,
    padding: `${FIELD_PADDING[2]}px ${FIELD_PADDING[0]}px`,
  };
}

/** The browser's own control lies unseen over the marks, and brings the focus, the keys and the name. */
function Native({ controls, widget, control }: { controls: Controls; widget: Widget; control: Control }) {
  const { style = {}, options = [] } = widget;
  const { kind, label, value } = control;
  const [dragged, drag] = useState<string>();
  const shared = { class: "xml-native", "aria-label": label || kind };
  if (kind === "input")
    return <Field controls={controls} widget={widget} class="xml-field" style={fieldStyle(style)} />;
  if (kind === "toggle") return <input {...shared} type="checkbox" checked={value === true} />;
  if (kind === "dropdown") {
    return (
      <select
        {...shared}
        value={String(value)}
        onChange={({ currentTarget }) => controls.enter(widget, currentTarget.value)}
      >
        {options.map((option, n) => (
          <option key={n} value={option}>
            {option}
          </option>
        ))}
      </select>
    );
  }
  if (kind !== "slider") return <button {...shared} type="button" />;
  const { axis, falls } = wayOf(style);
  return (
    <input
      {...shared}
      type="range"
      style={{ writingMode: axis ? "vertical-lr" : undefined, direction: falls ? "rtl" : "ltr" }}
      min={style.minValue ?? 0}
      max={style.maxValue ?? 1}
      step={style.wholeNumbers ? 1 : "any"}
      value={dragged ?? Number(value)}
      onInput={({ currentTarget }) => {
        drag(currentTarget.value);
        controls.editing(widget, currentTarget.value);
      }}
      onChange={({ currentTarget }) =>
        controls.enter(widget, currentTarget.value).then(() => drag(undefined))
      }
    />
  );
}

/** Lets a player drag an element. Where it has gone is theirs alone. */
function useDragging({ controls, box: { node } }: Props) {
  const [moved, move] = useState<Pair>([0, 0]);
  const dragged = useRef(false);
  const begin = (down: PointerEvent) => {
    const { widget, style } = node;
    dragged.current = false;
    if (
      !style.allowDragging ||
      down.button !== 0 ||
      (down.target as HTMLElement).closest("input, textarea, select, .xml-scrolls")
    )
      return;
    down.stopPropagation();
    const canvas = (down.target as HTMLElement).closest<HTMLElement>(".xml-canvas");
    const bounds = canvas?.getBoundingClientRect();
    if (!canvas || !bounds) return;
    const ended = new AbortController();
    const follow = ({ clientX, clientY }: PointerEvent) => {
      // The point that is held stays on the canvas, so the element can be taken again.
      const by = [
        Math.max(bounds.left, Math.min(bounds.right, clientX)) - down.clientX,
        Math.max(bounds.top, Math.min(bounds.bottom, clientY)) - down.clientY,
      ];
      if (!dragged.current && Math.hypot(...by) <= slop) return;
      controls.report(widget, dragged.current ? "drag" : "begindrag");
      dragged.current = true;
      move(pair((axis) => moved[axis] + (by[axis] * canvas.offsetWidth) / bounds.width));
    };
    const end = () => {
      ended.abort();
      if (dragged.current) controls.report(widget, "enddrag");
      if (style.returnToOriginalPositionWhenReleased ?? true) move([0, 0]);
    };
    addEventListener("pointermove", follow, ended);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, ended);
  };
  return { moved, dragged, begin };
}

/** An element of the screen's XML. It is drawn again only when its box or its control is another. */
export function Element(props: Props): VNode {
  const { controls, box } = props;
  const { node, pivot, children } = box;
  const { widget, style } = node;
  controls.usable.value;
  const control = controls.of(widget);
  const { moved, dragged, begin } = useDragging(props);
  return useMemo(() => {
    const marks = marksOf(box);
    const scrolling = scrolls(node);
    const painted = marks.some((mark) => !("line" in mark) && !isClear(mark));
    const solid =
      control ||
      scrolling ||
      style.allowDragging ||
      ((painted || style.tooltip || widget.events) && style.raycastTarget !== false);
    const press = (event: MouseEvent, alt: boolean) => {
      if (alt) event.preventDefault();
      if (!control) return;
      event.stopPropagation();
      // A box is ticked once the host says so.
      if (control.kind === "toggle") event.preventDefault();
      if (control.kind === "button" || control.kind === "toggle") void controls.press(widget, { alt });
      else controls.report(widget, "click", alt);
    };
    const point = (event: PointerEvent | undefined) => {
      if (style.tooltip)
        controls.tooltip.value = event && { spans: style.tooltip, x: event.clientX, y: event.clientY };
      controls.report(widget, event ? "mouseenter" : "mouseexit");
    };
    const classes = {
      xml: true,
      "xml-solid": solid,
      "xml-control": control,
      "xml-drags": style.allowDragging,
      "xml-clips": widget.tag === "mask",
    };
    const inner = children.map((child) => (
      <Element key={child.node.widget.id} controls={controls} box={child} />
    ));
    return (
      // biome-ignore lint/a11y: a key presses the native control inside, whose click comes here
      <div
        class={Object.entries(classes)
          .flatMap(([name, has]) => (has ? [name] : []))
          .join(" ")}
        data-tag={widget.tag}
        data-shows={style.showAnimation}
        style={{
          ...placeOf({ at: pair((axis) => box.at[axis] + moved[axis]), size: box.size }),
          transform: transformOf(style),
          transformOrigin: `${100 * pivot[0]}% ${100 * pivot[1]}%`,
          animationDuration: style.showAnimation && `${style.animationDuration ?? 0.25}s`,
        }}
        onClickCapture={(event) => dragged.current && event.detail > 0 && event.stopPropagation()}
        onClick={(event) => press(event, false)}
        onContextMenu={(event) => (control?.kind === "input" ? event.stopPropagation() : press(event, true))}
        onPointerEnter={point}
        onPointerLeave={() => point(undefined)}
        onPointerDown={(event) => {
          controls.report(widget, "mousedown", event.button !== 0);
          begin(event);
        }}
        onPointerUp={({ button }) => {
          controls.tooltip.value = undefined;
          controls.report(widget, "mouseup", button !== 0);
        }}
      >
        <Marks marks={marks} />
        {control && <Native controls={controls} widget={widget} control={control} />}
        {scrolling ? (
          <div
            class="xml-scrolls"
            style={{
              overflow: scrolling.map((can) => (can ? "auto" : "hidden")).join(" "),
              scrollbarWidth: style.noScrollbars ? "none" : "thin",
            }}
          >
            {inner}
          </div>
        ) : (
          inner
        )}
      </div>
    );
  }, [box, control, moved]);
}
