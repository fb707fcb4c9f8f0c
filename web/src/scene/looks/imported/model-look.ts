import { type Material, MeshBasicMaterial, RepeatWrapping, type Texture } from "three";
import { library } from "../../art/library";
import type { Look } from "../design";
import type { Piece } from "../piece";

/** A model with clips is drawn by its puppet. Its look only serves to pick and outline it. */
const unseen = new MeshBasicMaterial({ visible: false });

const dressed = new WeakMap<Texture, WeakMap<Material, Material>>();

/** A model's material with the piece's own texture in place of its colour. */
export function dress(material: Material, map: Texture | undefined): Material {
  if (!map) return material;
  const byMaterial = dressed.get(map) ?? new WeakMap<Material, Material>();
  dressed.set(map, byMaterial);
  let copy = byMaterial.get(material);
  if (!copy) {
    map.wrapS = map.wrapT = RepeatWrapping;
    map.needsUpdate = true;
    copy = material.clone();
    copy.setValues({ map, color: "#ffffff" } as Parameters<MeshBasicMaterial["setValues"]>[0]);
    byMaterial.set(material, copy);
  }
  return copy;
}

/** The look of a piece whose model has loaded. */
export function modelLook({ model, color }: Piece): Look | undefined {
  const loaded = library.model(model?.asset);
  if (!loaded) return undefined;
  const texture = library.texture(model?.texture);
  const tinted = color !== undefined;
  const parts = loaded.posed(model?.mirrored ?? false, model?.rotation);
  return {
    key: ["model", parts[0]?.geometry.id, texture?.id, tinted].join(),
    parts: parts.map(({ geometry, material }) => ({
      geometry,
      material: loaded.clips.length > 0 ? unseen : dress(material, texture),
      tinted,
    })),
  };
}
