import { t } from "../../language";
import type { Entity, Intent } from "../../net";
import { choosePicture } from "../../rooms/importing/picture";
import { assetPath } from "../../site";
import type { Table } from "../../table/table";
import { Section } from "./fields";

type Slot = Extract<Intent, { type: "picture" }>["slot"];

const twoSided = ["token", "cutout", "tile", "standee"];
const oneSided = ["board", "map", "mat"];
const wording: Record<Slot, { name: string; choose: string; replace: string }> = {
  image: { name: t("Face"), choose: t("Choose the face"), replace: t("Replace the face") },
  back: {
    name: t("Back", undefined, "of a card"),
    choose: t("Choose the back"),
    replace: t("Replace the back"),
  },
  texture: { name: t("Texture"), choose: t("Choose the texture"), replace: t("Replace the texture") },
};

/** The pictures that a piece can have, each with the asset that it shows. */
function picturesOf({ prefab, image, back, model }: Entity, kind?: string): [Slot, string | undefined][] {
  if (model) return [["texture", model.texture]];
  if (/^d\d+$/.test(prefab)) return [["image", image?.asset]];
  if (kind === "deck") return [["back", back?.asset]];
  if (oneSided.includes(prefab)) return [["image", image?.asset]];
  if (!twoSided.includes(prefab) && (kind !== "card" || prefab === "domino")) return [];
  return [
    ["image", image?.asset],
    ["back", back?.asset],
  ];
}

/** A piece's pictures, each with a button that replaces it. */
export function PictureSection({ table, entity }: { table: Table; entity: Entity }) {
  const pictures = picturesOf(entity, table.catalog.get(entity.prefab)?.kind);
  if (pictures.length === 0) return null;
  return (
    <Section title={t("Pictures")}>
      {pictures.map(([slot, asset]) => (
        <div key={slot} class="picture row">
          {asset ? <img src={assetPath(asset)} alt="" /> : <span />}
          <span class="grow">{wording[slot].name}</span>
          <button
            type="button"
            class="button"
            aria-label={asset ? wording[slot].replace : wording[slot].choose}
            onClick={() =>
              choosePicture(table.id, (asset) => table.send({ type: "picture", id: entity.id, slot, asset }))
            }
          >
            {asset ? t("Replace…") : t("Choose…")}
          </button>
        </div>
      ))}
    </Section>
  );
}
