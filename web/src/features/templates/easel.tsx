import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { t } from "../../language";
import type { Face } from "../../scene/templates/face";
import { FacePicture } from "../../scene/templates/face-picture";
import type { Box, Draft } from "./draft";
import { boxAt, covers, dragged, type Grip } from "./dragging";

const grips: Grip[] = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
];
const arrows: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** A press that moves fewer pixels than this is a click. */
const SLOP = 4;

/** Moves the selected layer with the arrows, or deletes it. */
export function layerKeys(draft: Draft, event: KeyboardEvent): void {
  const [box, way] = [draft.layer.value?.box, arrows[event.key]];
  if (!box || !(way || ["Delete", "Backspace"].includes(event.key))) return;
  event.preventDefault();
  const step = event.shiftKey ? 2 : 0.25;
  if (way) draft.changeLayer({ box: [box[0] + way[0] * step, box[1] + way[1] * step, box[2], box[3]] });
  else draft.remove();
}

/** One card, on which layers are picked, moved and resized. */
export function Easel({ draft, face, drawn }: { draft: Draft; face: Face; drawn(cut: boolean): void }) {
  const template = draft.template.value;
  const [{ size }, boxes] = [template, template.layers.map(({ box }) => box)];
  const element = useRef<HTMLDivElement>(null);
  const drag = useRef<{ from: PointerEvent; box: Box; grip?: Grip; moved: boolean }>(undefined);
  const guides = useSignal<(number | undefined)[]>([]);
  const hovered = useSignal<number | undefined>(undefined);
  const pointOf = ({ clientX, clientY }: PointerEvent): [number, number] => {
    const { left, top, width, height } = element.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
    return [((clientX - left) / width) * size[0], ((clientY - top) / height) * size[1]];
  };
  const share = (length: number, axis: number) => `${(100 * length) / size[axis]}%`;
  const placed = ([x, y, width, height]: Box) => ({
    left: share(x, 0),
    top: share(y, 1),
    width: share(width, 0),
    height: share(height, 1),
  });

  const press = (event: PointerEvent, grip?: Grip) => {
    if (event.button !== 0) return;
    event.stopPropagation();
    const held = draft.layer.value?.box;
    // A layer that was chosen in the list can be dragged from under smaller ones, unless it is a whole ground.
    const keeps = held && covers(held, pointOf(event)) && held[2] * held[3] < 0.6 * size[0] * size[1];
    if (!grip && !keeps) draft.selected.value = boxAt(boxes, pointOf(event));
    const box = draft.layer.value?.box;
    drag.current = box && { from: event, box, grip, moved: false };
    element.current?.setPointerCapture(event.pointerId);
  };
  const move = (event: PointerEvent) => {
    hovered.value = drag.current ? undefined : boxAt(boxes, pointOf(event));
    if (!drag.current) return;
    const { from, box, grip } = drag.current;
    drag.current.moved ||= Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > SLOP;
    if (!drag.current.moved) return;
    const [start, now] = [pointOf(from), pointOf(event)];
    const others = boxes.filter((_, i) => i !== draft.selected.value);
    const result = dragged(box, grip, [now[0] - start[0], now[1] - start[1]], size, others);
    draft.changeLayer({ box: result.box }, `drag ${from.timeStamp}`);
    guides.value = result.guides;
  };
  const release = (event: PointerEvent) => {
    if (drag.current && !drag.current.moved && !drag.current.grip)
      draft.selected.value = boxAt(boxes, pointOf(event));
    [drag.current, guides.value] = [undefined, []];
  };
  const key = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !drag.current) return layerKeys(draft, event);
    // It ends the drag, and must not close the dialog too.
    event.preventDefault();
    if (drag.current.moved) draft.travel(-1);
    [drag.current, guides.value] = [undefined, []];
  };

  const [selected, under] = [draft.layer.value?.box, boxes.at(hovered.value ?? boxes.length)];
  const [upright, level] = guides.value;
  return (
    <div class="easel">
      <div
        ref={element}
        class="easel-card"
        role="application"
        aria-label={t("The card. Arrow keys move the selected layer.")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
        tabIndex={0}
        style={{ width: `min(100cqw, ${(100 * size[0]) / size[1]}cqh)` }}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={release}
        onPointerLeave={() => {
          hovered.value = undefined;
        }}
        onKeyDown={key}
      >
        <FacePicture
          template={template}
          face={face}
          pixels={Math.min(900, 500 * devicePixelRatio)}
          drawn={drawn}
        />
        {under && under !== selected && <div class="easel-box faint" style={placed(under)} />}
        {upright !== undefined && <div class="easel-guide" style={placed([upright, 0, 0, size[1]])} />}
        {level !== undefined && <div class="easel-guide" style={placed([0, level, size[0], 0])} />}
        {selected && (
          <div class="easel-box" style={placed(selected)}>
            {grips.map((grip) => (
              <span
                key={grip.join()}
                class="easel-grip"
                style={{
                  left: `${50 + 50 * grip[0]}%`,
                  top: `${50 + 50 * grip[1]}%`,
                  cursor: `${["n", "", "s"][grip[1] + 1]}${["w", "", "e"][grip[0] + 1]}-resize`,
                }}
                onPointerDown={(event) => press(event, grip)}
              />
            ))}
          </div>
        )}
      </div>
    </div>
  );
}
