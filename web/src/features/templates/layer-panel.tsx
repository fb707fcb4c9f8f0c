import { useRef } from "preact/hooks";
import { t } from "../../language";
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
  ["left", t("Align left"), "M4 6h16M4 12h10M4 18h13"],
  ["center", t("Centre"), "M4 6h16M7 12h10M5.5 18h13"],
  ["right", t("Align right"), "M4 6h16M10 12h10M7 18h13"],
] as const;
const anchors = [
  ["top", t("At the top"), "M4 4h16M12 19V8M8 12l4-4 4 4"],
  ["middle", t("In the middle"), "M4 12h16M12 3v5M12 16v5"],
  ["bottom", t("At the bottom"), "M4 20h16M12 5v11M8 12l4 4 4-4"],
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
    <Group title={t("Text")}>
      <textarea
        ref={field}
        class="input whole"
        aria-label={t("Text")}
        rows={3}
        maxLength={MAX_LAYER_TEXT_LENGTH}
        value={layer.text}
        onInput={({ currentTarget }) => draft.changeLayer({ text: currentTarget.value })}
      />
      {unknown !== undefined && (
        <p class="problem whole" role="status">
          {t("[{slot}] shows nothing, since it is none of these:", { slot: unknown })}
        </p>
      )}
      <div class="design-chips whole">
        {[...OWN_SLOTS, ...columns].map((slot) => (
          <button
            key={slot}
            type="button"
            class="badge"
            title={
              slot === "others"
                ? t("The columns that no layer shows")
                : t("Insert each card’s {slot}", { slot })
            }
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
            aria-label={t("Insert the {name} icon", { name })}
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
        label={t("Font")}
        value={layer.font ?? "sans"}
        options={[
          ["sans", t("Plain", undefined, "a font")],
          ["serif", t("Book", undefined, "a font")],
          ["display", t("Capitals")],
        ]}
        set={(font) => draft.changeLayer({ font })}
      />
      <NumberField
        label={t("Points", undefined, "size of type")}
        value={layer.points ?? USUAL_POINTS}
        min={3}
        max={144}
        step={0.5}
        set={(points) => draft.changeLayer({ points })}
      />
      <NumberField
        label={t("Padding")}
        value={layer.padding ?? 0}
        min={0}
        max={20}
        set={(padding) => draft.changeLayer({ padding })}
      />
      <div class="design-tools whole">
        <ToolButton
          shape={{ outline: "M7 5h6a3.3 3.3 0 010 6.6H7h7a3.7 3.7 0 010 7.4H7z" }}
          label={t("Bold")}
          pressed={Boolean(layer.bold)}
          onClick={() => draft.changeLayer({ bold: !layer.bold })}
        />
        <ToolButton
          shape={{ outline: "M10 5h8M6 19h8M14 5l-4 14" }}
          label={t("Italic")}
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
        label={t("Ink")}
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
    <Group title={t("Picture")}>
      <SelectField
        label={t("From")}
        value={layer.picture ?? OWN_FILE}
        options={[
          ["face", t("The face column")],
          ...columns.map((column) => [column, column] as const),
          ...(layer.asset ? [[OWN_FILE, t("One file for all")] as const] : []),
        ]}
        set={(picture) => picture !== OWN_FILE && draft.changeLayer({ picture, asset: undefined })}
      />
      <SelectField
        label={t("Fit", undefined, "noun")}
        value={layer.whole ? "whole" : "fill"}
        options={[
          ["fill", t("Crop to fill")],
          ["whole", t("Show it all")],
        ]}
        set={(fit) => draft.changeLayer({ whole: fit === "whole" })}
      />
      <button type="button" class="button whole" onClick={upload}>
        {t("Use one file for all cards…")}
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
      <Group title={t("Shape")}>
        <SelectField
          label={t("Outline")}
          value={shape}
          options={[
            ["box", t("Box", undefined, "a rectangle")],
            ["oval", t("Oval")],
            ["shield", t("Shield")],
            ["hexagon", t("Hexagon")],
            ["diamond", t("Diamond", undefined, "a shape")],
            ["banner", t("Banner")],
          ]}
          set={(shape) => draft.changeLayer({ shape })}
        />
        {shape === "box" && (
          <NumberField
            label={t("Corners")}
            value={layer.radius ?? 0}
            min={0}
            max={50}
            set={(radius) => draft.changeLayer({ radius })}
          />
        )}
        {layer.border && (
          <NumberField
            label={t("Line")}
            value={layer.line ?? USUAL_LINE}
            min={0.05}
            max={10}
            step={0.05}
            set={(line) => draft.changeLayer({ line })}
          />
        )}
        <PaintField
          label={t("Fill")}
          tint={tint}
          value={layer.fill}
          set={(fill) => draft.changeLayer({ fill })}
        />
        {layer.fill && (
          <SelectField
            label={t("Shading")}
            value={layer.shading ?? "flat"}
            options={[
              ["flat", t("Flat", undefined, "shading")],
              ["sheen", t("Sheen")],
              ["fade", t("Fade in")],
            ]}
            set={(shading) => draft.changeLayer({ shading: shading === "flat" ? undefined : shading })}
          />
        )}
        <PaintField
          label={t("Border")}
          tint={tint}
          value={layer.border}
          set={(border) => draft.changeLayer({ border })}
        />
      </Group>
      <Group title={t("Place, in millimetres")}>
        {[
          t("Left", undefined, "distance from the edge"),
          t("Top", undefined, "distance from the edge"),
          t("Width"),
          t("Height"),
        ].map((label, i) => (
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
          <span>{t("Name of the layer")}</span>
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
