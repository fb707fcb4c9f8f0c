import type { CSSProperties } from "preact";
import { assetPath } from "../../site";
import { styleOf } from "../../widgets/rich-text";
import type { Fill, Mark, Writing } from "./marks";
import type { Rect } from "./rect";
import { LEADING } from "./text";

export const placeOf = ({ at, size }: Rect): CSSProperties => ({
  left: `${at[0]}px`,
  top: `${at[1]}px`,
  width: `${size[0]}px`,
  height: `${size[1]}px`,
});

function fillStyle(fill: Fill): CSSProperties {
  const { colors, radius = 0, image, keepsAspect } = fill;
  const [rest, over, down] = colors.map((color) => (image ? color.slice(0, 7) : color));
  const style = {
    ...placeOf(fill),
    "--rest": rest,
    "--over": over,
    "--down": down,
    borderRadius: `${radius}px`,
  };
  if (!image) return style;
  // The colour is multiplied with the image, and cut to its shape.
  const layer = `url("${assetPath(image)}") center / ${keepsAspect ? "contain" : "100% 100%"} no-repeat`;
  return { ...style, "--image": layer, opacity: Number.parseInt(colors[0].slice(7), 16) / 255 };
}

function Line({ at, line, color, shadows }: Writing) {
  const style = {
    left: `${at[0]}px`,
    top: `${at[1]}px`,
    color,
    fontSize: `${line.size}px`,
    lineHeight: LEADING,
    textShadow: shadows.map(({ color, by }) => `${by[0]}px ${by[1]}px ${color}`).join(),
  };
  return (
    <span class="xml-mark xml-line" style={style}>
      {line.runs.map((run, n) => (
        <span key={n} style={{ ...styleOf(run), fontSize: `${run.size}px` }}>
          {run.text}
        </span>
      ))}
    </span>
  );
}

/** Every value in a style here is a number, a colour or an asset's name that the host has checked. */
export function Marks({ marks }: { marks: Mark[] }) {
  return (
    <>
      {marks.map((mark, n) =>
        "line" in mark ? (
          <Line key={n} {...mark} />
        ) : (
          <span
            key={n}
            class={mark.image ? "xml-mark xml-image" : "xml-mark xml-fill"}
            style={fillStyle(mark)}
          />
        ),
      )}
    </>
  );
}
