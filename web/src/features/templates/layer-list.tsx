import { t } from "../../language";
import { MAX_TEMPLATE_LAYERS, type TemplateLayer } from "../../net";
import { Icon } from "../../widgets/icon";
import { ToolButton } from "./controls";
import type { Box, Draft } from "./draft";
import { layerKeys } from "./easel";
import { layerLabel } from "./layer-names";

const outlines = {
  Text: "M5 7V5h14v2M12 5v14M9 19h6",
  Number: "M12 3a9 9 0 100 18 9 9 0 000-18zM10 10l2.5-2v8",
  Picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 4M15.5 9v.1",
  Shape: "M5 5h14v14H5z",
};
type Kind = keyof typeof outlines;

function kindOf({ text, picture, asset }: TemplateLayer): Kind {
  if (text !== undefined) return "Text";
  return (picture ?? asset) === undefined ? "Shape" : "Picture";
}

/** A new layer in the middle of the card. One that writes takes the first column that the card does not show yet. */
function newLayer(kind: Kind, draft: Draft, columns: string[]): TemplateLayer {
  const { size, layers } = draft.template.value;
  const centred = (width: number, height: number): Box => [
    (size[0] - width) / 2,
    (size[1] - height) / 2,
    width,
    height,
  ];
  const column = columns.find(
    (each) => !layers.some(({ text, picture }) => picture === each || text?.includes(`[${each}]`)),
  );
  const writing = { name: column ?? kind, align: "center", radius: 1 } as const;
  const made: Record<Kind, TemplateLayer> = {
    Text: {
      ...writing,
      box: centred(36, 8),
      text: column ? `[${column}]` : t("Text"),
      fill: "#fffdf5",
      points: 10,
    },
    Number: {
      ...writing,
      box: centred(11, 11),
      text: column ? `[${column}]` : "1",
      shape: "oval",
      fill: "tint-dark",
      border: "#fffdf5",
      color: "#fffdf5",
      bold: true,
      points: 15,
    },
    Picture: { name: kind, box: centred(24, 24), picture: "face" },
    Shape: { name: kind, box: centred(24, 12), fill: "tint", radius: 1 },
  };
  return made[kind];
}

/** The layers, the front one first, and the buttons that add, copy, order and delete them. */
export function LayerList({ draft, columns }: { draft: Draft; columns: string[] }) {
  const [{ layers }, layer] = [draft.template.value, draft.layer.value];
  const full = layers.length >= MAX_TEMPLATE_LAYERS;
  const copy = ({ box: [x, y, width, height], ...rest }: TemplateLayer) =>
    draft.add({ ...rest, box: [x + 2, y + 2, width, height] });
  const select = (place: number | undefined) => () => {
    draft.selected.value = place;
  };
  return (
    <div class="design-layers">
      <fieldset class="design-add">
        <legend>{t("Add")}</legend>
        {(Object.keys(outlines) as Kind[]).map((kind) => (
          <button
            key={kind}
            type="button"
            class="button"
            disabled={full}
            onClick={() => draft.add(newLayer(kind, draft, columns))}
          >
            <Icon shape={{ outline: outlines[kind] }} />
            {layerLabel(kind)}
          </button>
        ))}
      </fieldset>
      <ul class="design-list" aria-label={t("Layers")}>
        <li>
          <button type="button" class="button quiet" aria-pressed={!layer} onClick={select(undefined)}>
            <Icon shape={{ outline: "M6 3h12v18H6zM9 7h6" }} />
            {t("Whole card")}
          </button>
        </li>
        {[...layers.entries()].reverse().map(([place, each]) => (
          <li key={place}>
            <button
              type="button"
              class="button quiet"
              aria-pressed={place === draft.selected.value}
              onClick={select(place)}
              onKeyDown={(event) => layerKeys(draft, event)}
            >
              <Icon shape={{ outline: outlines[kindOf(each)] }} />
              <span class="clip">{layerLabel(each.name || kindOf(each))}</span>
            </button>
          </li>
        ))}
      </ul>
      <div class="design-tools">
        <ToolButton
          shape={{ outline: "M12 19V5M6 11l6-6 6 6" }}
          label={t("Bring forward")}
          disabled={!layer}
          onClick={() => draft.restack(1)}
        />
        <ToolButton
          shape={{ outline: "M12 5v14M6 13l6 6 6-6" }}
          label={t("Send back")}
          disabled={!layer}
          onClick={() => draft.restack(-1)}
        />
        <ToolButton
          shape="copy"
          label={t("Copy the layer")}
          disabled={!layer || full}
          onClick={() => layer && copy(layer)}
        />
        <ToolButton
          shape="trash"
          label={t("Delete the layer")}
          disabled={!layer || layers.length === 1}
          onClick={() => draft.remove()}
        />
      </div>
    </div>
  );
}
