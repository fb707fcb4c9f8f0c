import { t } from "../../../language";
import { library } from "../../art/library";
import { type Design, roughly, type Subject } from "../design";
import { inkOn, panel, picture, stroke } from "../drawing";
import { assemble, fromAbove, project } from "../model";
import type { Piece, Prefab } from "../piece";
import { signDesigners } from "../signs";
import { box } from "../solids";
import { write } from "../text";

/** Gives a piece words to show until its art has come, or if it never does. */
export function captioned<T extends Piece>(piece: T, prefab: Prefab): T {
  const asset = piece.image?.asset ?? piece.model?.asset;
  if (prefab.name === "token" && !piece.text && piece.label) return { ...piece, text: piece.label };
  if (!asset || piece.label || piece.text || piece.face) return piece;
  return { ...piece, label: library.missing(asset) ? t("Missing art") : t("Loading…") };
}

/** A labelled block, for the prefabs that are blank without their art. */
export function standInDesign(piece: Subject, prefab: Prefab): Design | undefined {
  const words = piece.text || piece.label;
  if (
    !words ||
    (prefab.name === "board" && words === prefab.label) ||
    piece.grid?.drawn ||
    !["tile", "cutout", "board", "model", "figure"].includes(prefab.name)
  )
    return undefined;
  if (prefab.name === "figure") return signDesigners.standee(piece, prefab);
  const size = roughly(piece.size);
  // In steps, so that pieces of about one shape share a picture.
  const aspect = 1.25 ** Math.round(Math.log(piece.size[0] / piece.size[2]) / Math.log(1.25));
  const pixels = Math.min(512, 96 + 48 * Math.max(size[0], size[2]));
  const [width, ink] = [100 * aspect, inkOn(piece.color)];
  const least = Math.min(width, 100);
  return {
    shape: ["stand-in", size],
    model: () => assemble([project(box(size), fromAbove(size))]),
    finish: {
      key: ["stand-in", words, aspect, pixels, ink],
      roughness: 0.6,
      decal: () =>
        picture(width, 100, pixels, (pen) => {
          stroke(pen, `${ink}44`, least / 60, panel(width - least / 8, 100 - least / 8, least / 20));
          write(pen, words, `${ink}cc`, {
            width: width * 0.8,
            height: 76,
            size: least * (pixels > 300 ? 0.12 : 0.24),
          });
        }),
    },
  };
}
