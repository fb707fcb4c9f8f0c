import { useRef } from "preact/hooks";
import { MAX_LAYER_TEXT_LENGTH, type TemplateLayer } from "../../net";
import { ICON_NAMES, iconOf } from "../../scene/templates/icons";
import { USUAL_INK, USUAL_POINTS } from "../../scene/templates/lettering";
import { USUAL_LINE } from "../../scene/templates/paint";
import { OWN_SLOTS, slotsIn } from "../../scene/templates/slots";
import { Group, NumberField, PaintField, SelectField, ToolButton } from "./controls";
import type { Box, Draft } from "./draft";

interface Props {
  draft: Draft;
  layer: TemplateLayer;
  columns: string[];
  /** The tint of the card that is shown. */
  tint: string;
  /** Asks for an image, and hands over its asset. */
  choosePicture(chosen: (asset: string) => void): void;
}

const aligns = [
  ["left", "Align left", "M4 6h16M4 12h10M4 18h13"],
  ["center", "Centre", "M4 6h16M7 12h10M5.5 18h13"],
  ["right", "Align right", "M4 6h16M10 12h10M7 18h13"],
] as const;
const anchors = [
  ["top", "At the top", "M4 4h16M12 19V8M8 12l4-4 4 4"],
  ["middle", "In the middle", "M4 12h16M12 3v5M12 16v5"],
  ["bottom", "At the bottom", "M4 20h16M12 5v11M8 12l4 4 4-4"],
] as const;
const OWN_FILE = "\n";

function TextSection({ draft, layer, columns, tint }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const insert = (token: string) => {
    const input = field.current;
    if (!input || input.value.length + token.length > MAX_LAYER_TEXT_LENGTH) return;
    input.setRangeText(token, input.selectionStart, input.selectionEnd, "end");
    draft.changeLayer({ text: input.value }, token);
  };
  const known = [...OWN_SLOTS, ...columns].map((slot) => slot.toLowerCase());
  const unknown = slotsIn(layer.text).find((slot) => !known.includes(slot));
  return (
    <Group title="Text">
      <textarea
        ref={field}
        class="input whole"
        aria-label="Text"
        rows={3}
        maxLength={MAX_LAYER_TEXT_LENGTH}
        value={layer.text}
        onInput={({ currentTarget }) => draft.changeLayer({ text: currentTarget.value })}
      />
      {unknown !== undefined && (
        <p class="problem whole" role="status">
          [{unknown}] shows nothing, since it is none of these:
        </p>
      )}
      <div class="design-chips whole">
        {[...OWN_SLOTS, ...columns].map((slot) => (
          <button
            key={slot}
            type="button"
            class="badge"
            title={slot === "others" ? "The columns that no layer shows" : `Insert each card’s ${slot}`}
            onClick={() => insert(`[${slot}]`)}
          >
            {slot}
          </button>
        ))}
      </div>
      <div class="design-chips icons whole">
        {ICON_NAMES.map((name) => (
          <button
            key={name}
            type="button"
            title={`{${name}}`}
            aria-label={`Insert the ${name} icon`}
            onClick={() => insert(`{${name}}`)}
          >
            <svg viewBox="-66 -66 132 132" aria-hidden="true">
              <circle r="66" fill={iconOf(name)?.color} />
              <path d={iconOf(name)?.glyph} fill="#fffdf5" fill-rule="evenodd" />
            </svg>
          </button>
        ))}
      </div>
      <SelectField
        label="Font"
        value={layer.font ?? "sans"}
        options={[
          ["sans", "Plain"],
          ["serif", "Book"],
          ["display", "Capitals"],
        ]}
        set={(font) => draft.changeLayer({ font })}
      />
      <NumberField
        label="Points"
        value={layer.points ?? USUAL_POINTS}
        min={3}
        max={144}
        step={0.5}
        set={(points) => draft.changeLayer({ points })}
      />
      <NumberField
        label="Padding"
        value={layer.padding ?? 0}
        min={0}
        max={20}
        set={(padding) => draft.changeLayer({ padding })}
      />
      <div class="design-tools whole">
        <ToolButton
          shape={{ outline: "M7 5h6a3.3 3.3 0 010 6.6H7h7a3.7 3.7 0 010 7.4H7z" }}
          label="Bold"
          pressed={Boolean(layer.bold)}
          onClick={() => draft.changeLayer({ bold: !layer.bold })}
        />
        <ToolButton
          shape={{ outline: "M10 5h8M6 19h8M14 5l-4 14" }}
          label="Italic"
          pressed={Boolean(layer.italic)}
          onClick={() => draft.changeLayer({ italic: !layer.italic })}
        />
        {aligns.map(([align, label, outline]) => (
          <ToolButton
            key={align}
            shape={{ outline }}
            label={label}
            pressed={(layer.align ?? "left") === align}
            onClick={() => draft.changeLayer({ align })}
          />
        ))}
        {anchors.map(([anchor, label, outline]) => (
          <ToolButton
            key={anchor}
            shape={{ outline }}
            label={label}
            pressed={(layer.anchor ?? "middle") === anchor}
            onClick={() => draft.changeLayer({ anchor })}
          />
        ))}
      </div>
      <PaintField
        label="Ink"
        needed
        tint={tint}
        value={layer.color ?? USUAL_INK}
        set={(color) => draft.changeLayer({ color })}
      />
    </Group>
  );
}

function PictureSection({ draft, layer, columns, choosePicture }: Props) {
  const upload = () => choosePicture((asset) => draft.changeLayer({ asset, picture: undefined }));
  return (
    <Group title="Picture">
      <SelectField
        label="From"
        value={layer.picture ?? OWN_FILE}
        options={[
          ["face", "The face column"],
          ...columns.map((column) => [column, column] as const),
          ...(layer.asset ? [[OWN_FILE, "One file for all"] as const] : []),
        ]}
        set={(picture) => picture !== OWN_FILE && draft.changeLayer({ picture, asset: undefined })}
      />
      <SelectField
        label="Fit"
        value={layer.whole ? "whole" : "fill"}
        options={[
          ["fill", "Crop to fill"],
          ["whole", "Show it all"],
        ]}
        set={(fit) => draft.changeLayer({ whole: fit === "whole" })}
      />
      <button type="button" class="button whole" onClick={upload}>
        Use one file for all cards…
      </button>
    </Group>
  );
}

/** All that can be said of the selected layer. */
export function LayerPanel(props: Props) {
  const { draft, layer, tint } = props;
  const shape = layer.shape ?? "box";
  return (
    <>
      {layer.text !== undefined && <TextSection {...props} />}
      {(layer.picture ?? layer.asset) !== undefined && <PictureSection {...props} />}
      <Group title="Shape">
        <SelectField
          label="Outline"
          value={shape}
          options={[
            ["box", "Box"],
            ["oval", "Oval"],
            ["shield", "Shield"],
            ["hexagon", "Hexagon"],
            ["diamond", "Diamond"],
            ["banner", "Banner"],
          ]}
          set={(shape) => draft.changeLayer({ shape })}
        />
        {shape === "box" && (
          <NumberField
            label="Corners"
            value={layer.radius ?? 0}
            min={0}
            max={50}
            set={(radius) => draft.changeLayer({ radius })}
          />
        )}
        {layer.border && (
          <NumberField
            label="Line"
            value={layer.line ?? USUAL_LINE}
            min={0.05}
            max={10}
            step={0.05}
            set={(line) => draft.changeLayer({ line })}
          />
        )}
        <PaintField label="Fill" tint={tint} value={layer.fill} set={(fill) => draft.changeLayer({ fill })} />
        {layer.fill && (
          <SelectField
            label="Shading"
            value={layer.shading ?? "flat"}
            options={[
              ["flat", "Flat"],
              ["sheen", "Sheen"],
              ["fade", "Fade in"],
            ]}
            set={(shading) => draft.changeLayer({ shading: shading === "flat" ? undefined : shading })}
          />
        )}
        <PaintField
          label="Border"
          tint={tint}
          value={layer.border}
          set={(border) => draft.changeLayer({ border })}
        />
      </Group>
      <Group title="Place, in millimetres">
        {["Left", "Top", "Width", "Height"].map((label, i) => (
          <NumberField
            key={label}
            label={label}
            value={layer.box[i]}
            min={i < 2 ? -190 : 1}
            max={380}
            set={(length) => draft.changeLayer({ box: layer.box.with(i, length) as Box }, label)}
          />
        ))}
        <label class="design-field whole">
          <span>Name of the layer</span>
          <input
            class="input"
            maxLength={40}
            value={layer.name ?? ""}
            onInput={({ currentTarget }) => draft.changeLayer({ name: currentTarget.value })}
          />
        </label>
      </Group>
    </>
  );
}
