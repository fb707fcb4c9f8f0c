import { useLayoutEffect, useRef } from "preact/hooks";
import { drawCard, type Piece } from "../scene/looks";
import { templateOf } from "../scene/templates/known";
import "./card-picture.css";

/** A card's face, or its back if the face is a secret, as wide as its parent. `pixels` is its resolution across. */
export function CardPicture({ card, pixels = 250 }: { card: Piece; pixels?: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) drawCard(canvas.current, card);
  }, [card, pixels, templateOf(card)]);
  return <canvas ref={canvas} class="card-picture" width={pixels} height={pixels * 1.4} />;
}
