import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../language";
import type { Template } from "../../net";
import { drawStandard, drawWords, HEIGHT, WIDTH } from "../looks/cards/faces";
import { PAPER } from "../looks/cards/suits";
import { fill, LIGHT_INK, panel } from "../looks/drawing";
import type { Face } from "./face";
import { type Painting, prepare } from "./paint";
import { drawPicture, loadPicture } from "./pictures";
import "./face-picture.css";

/** A card as it is with no template: its image, a standard face, or its words. */
async function preparePlain(
  { image, face, label = "", text = "" }: Face,
  pixels: number,
): Promise<Pick<Painting, "draw">> {
  const picture = image && (await loadPicture(image.asset, 1.4 * pixels));
  return {
    draw(pen) {
      const { width, height } = pen.canvas;
      pen.save();
      pen.setTransform(width / WIDTH, 0, 0, height / HEIGHT, width / 2, height / 2);
      fill(pen, picture ? PAPER : "#a32638", panel(WIDTH, HEIGHT));
      if (picture) drawPicture(pen, picture, [-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT], true);
      else if (face) drawStandard(pen, face);
      else drawWords(pen, label, text, LIGHT_INK);
      pen.restore();
      return false;
    },
  };
}

interface Props {
  template: Template | undefined;
  face: Face;
  /** Its resolution across. */
  pixels: number;
  /** Hears whether the card's text had to be cut. */
  drawn?(cut: boolean): void;
}

/** A card by a template that the table may not have yet, as wide as its parent. */
export function FacePicture({ template, face, pixels, drawn }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    let wanted = true;
    const painting = template && !face.face ? prepare(template, face, pixels) : preparePlain(face, pixels);
    void painting.then(({ draw }) => {
      const pen = canvas.current?.getContext("2d", { willReadFrequently: true });
      if (!wanted || !pen) return;
      const cut = draw(pen);
      drawn?.(cut);
    });
    return () => {
      wanted = false;
    };
  }, [template, face, pixels]);
  const [width, height] = template?.size ?? [63, 88];
  return (
    <canvas
      ref={canvas}
      class="face-picture"
      role="img"
      aria-label={face.label || face.text || t("A card")}
      width={pixels}
      height={Math.round((pixels * height) / width)}
      style={{ borderRadius: `${300 / width}% / ${300 / height}%` }}
    />
  );
}

/** A radio group of templates, each shown on one card. */
export function TemplateChoices<T extends { name: string; template?: Template }>(props: {
  choices: T[];
  face: Face;
  chosen: string | undefined;
  choose(choice: T): void;
}) {
  return (
    <div class="template-choices" role="radiogroup" aria-label={t("Template")}>
      {props.choices.map((choice) => (
        <label key={choice.name}>
          <input
            class="unseen"
            type="radio"
            name="template"
            aria-label={choice.name}
            checked={choice.name === props.chosen}
            onChange={() => props.choose(choice)}
          />
          <FacePicture template={choice.template} face={props.face} pixels={280} />
          {choice.name}
        </label>
      ))}
    </div>
  );
}
