import { rich, t } from "../../language";
import type { Template } from "../../net";
import type { Face } from "../../scene/templates/face";
import { TemplateChoices } from "../../scene/templates/face-picture";
import { type Starter, tintedBy } from "../../scene/templates/starters";
import { USUAL_TINT } from "../../scene/templates/tints";
import { ColorField, Group, SelectField } from "./controls";
import { type Draft, resized } from "./draft";

const sizes: [string, Template["size"]][] = [
  [t("Poker"), [63, 88]],
  [t("Bridge"), [57, 88]],
  [t("Mini"), [44, 63]],
  [t("Tarot"), [70, 120]],
  [t("Square", undefined, "a card's size"), [70, 70]],
  [t("Landscape"), [88, 63]],
];

interface Props {
  draft: Draft;
  starters: Starter[];
  columns: string[];
  cards: Face[];
  face: Face;
}

const layoutOf = ({ layers }: Template) =>
  JSON.stringify(layers.map(({ box, text, fill }) => [box, text, fill]));

/** What holds for the whole card: the template that it starts from, its size and its tints. */
export function CardPanel({ draft, starters, columns, cards, face }: Props) {
  const template = draft.template.value;
  const { size, tintBy = "", tints = {}, tint = USUAL_TINT } = template;
  const known = sizes.some(([, each]) => each.join() === size.join())
    ? sizes
    : [[t("Its own"), size] as const, ...sizes];
  const chosen = starters.find((starter) => layoutOf(starter.template) === layoutOf(template));
  return (
    <>
      <Group title={t("Start from")}>
        <div class="whole">
          <TemplateChoices
            choices={starters}
            face={face}
            chosen={chosen?.name}
            choose={({ template }) =>
              draft.change({
                layers: (size.join() === template.size.join() ? template : resized(template, size)).layers,
              })
            }
          />
        </div>
      </Group>
      <Group title={t("Every card")}>
        <SelectField
          label={t("Size")}
          value={size.join()}
          options={known.map(([name, each]) => [each.join(), `${name}, ${each.join(" × ")}`])}
          set={(key) =>
            draft.change(resized(template, known.find(([, each]) => each.join() === key)?.[1] ?? size))
          }
        />
        <SelectField
          label={t("Tint by")}
          value={tintBy}
          options={[["", t("Nothing")], ...columns.map((column) => [column, column] as const)]}
          set={(column) => draft.change(tintedBy(column || undefined, cards))}
        />
        <div class="design-colors whole">
          {Object.entries({ ...tintedBy(tintBy || undefined, cards).tints, ...tints }).map(
            ([value, color]) => (
              <ColorField
                key={value}
                label={value}
                value={color}
                set={(color) => draft.change({ tints: { ...tints, [value]: color } }, `tint of ${value}`)}
              />
            ),
          )}
          <ColorField
            label={tintBy ? t("Any other") : t("Tint")}
            value={tint}
            set={(tint) => draft.change({ tint }, "tint")}
          />
        </div>
      </Group>
      <p class="hint">
        {rich(
          "Press a part of the card to change it. In the sheet, {icon} or {number} is an icon, and {stars} make words bold. To use an icon of your own, drop {file} with the sheet.",
          {
            icon: <b translate={false}>{"{fire}"}</b>,
            number: <b>{"{2}"}</b>,
            stars: <b>**{t("stars")}**</b>,
            file: <b translate={false}>fire.png</b>,
          },
        )}
      </p>
    </>
  );
}
