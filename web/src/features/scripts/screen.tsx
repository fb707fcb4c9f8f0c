import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../../language";
import { Icon } from "../../widgets/icon";
import type { Controls } from "./controls";
import { fit } from "./fit";
import { layOut } from "./layout";
import type { Pair } from "./rect";
import { Element } from "./screen-element";
import { FONT } from "./text";
import { descendants } from "./tree";

function Screen({ controls }: { controls: Controls }) {
  const element = useRef<HTMLElement>(null);
  const [space, setSpace] = useState<Pair>([0, 0]);
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(([{ contentRect }]) =>
      setSpace([contentRect.width, contentRect.height]),
    );
    if (element.current) sizes.observe(element.current);
    return () => sizes.disconnect();
  }, []);
  const roots = controls.screen.value;
  // A changed label or colour must not make the whole UI jump to another scale.
  const count = useMemo(() => [...descendants(roots)].length, [roots]);
  const fitted = useMemo(() => (space[0] * space[1] > 0 ? fit(roots, space) : undefined), [count, space]);
  const [wide, high] = fitted?.canvas ?? [];
  useLayoutEffect(() => {
    const view = element.current;
    if (view && view.scrollWidth > view.clientWidth + 1 && view.scrollLeft === 0)
      view.querySelector(".xml-mark")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [fitted]);
  return (
    <section ref={element} class="xml-screen" aria-label={t("Game panels")}>
      {fitted && wide && high && (
        <div
          class="xml-frame"
          style={{
            width: `${Math.floor(wide * fitted.scale)}px`,
            height: `${Math.floor(high * fitted.scale)}px`,
          }}
        >
          <div
            class="xml-canvas"
            style={{ width: `${wide}px`, height: `${high}px`, scale: `${fitted.scale}`, fontFamily: FONT }}
          >
            {layOut(roots, fitted.canvas).map((box) => (
              <Element key={box.node.widget.id} controls={controls} box={box} />
            ))}
          </div>
        </div>
      )}
    </section>
  );
}

/** Shows the screen's XML behind the page's own panels, with a button that puts it away. */
export function screen(controls: Controls): void {
  const { slots } = controls.table;
  const wanted = signal(true);
  const toggle = () => {
    wanted.value = !wanted.value;
  };
  slots.add("under", () =>
    wanted.value && controls.screen.value.length > 0 ? <Screen controls={controls} /> : null,
  );
  slots.add(
    "tools",
    () =>
      controls.screen.value.length > 0 ? (
        <button
          type="button"
          class="button"
          aria-pressed={wanted.value}
          title={t("Show or hide this game's panels")}
          onClick={toggle}
        >
          <Icon shape={{ outline: "M3 5h18v14H3zM3 9h18M7 13h5M7 16h3" }} />
          <span class="roomy">{t("Panels")}</span>
        </button>
      ) : null,
    80,
  );
}
