import { CanvasTexture, LinearMipmapLinearFilter } from "three";
import { ASCENT, type Face, fontOf, widthOf } from "./text";

/** Around each glyph, in sizes of its font. It has room for accents, slants and a mipmap's blur. */
export const MARGIN = 0.2;
export const GLYPH_HEIGHT = 1.15 + 2 * MARGIN;

export interface Glyph {
  /** Left, top, width and height, as shares of the texture. */
  cell: [number, number, number, number];
  /** An emoji has colours of its own. */
  colored: boolean;
}

/** The side of the texture and the size of the font, in texels. Each step holds about four times as many. */
const steps = [
  [1024, 64],
  [2048, 64],
  [2048, 32],
  [2048, 16],
];

/** Letters that stand alone are glyphs. Anything else may join its neighbours, and is drawn a word at a time. */
const parts =
  /[ -\u02ff\u0370-\u052f\u2000-\u200b\u2010-\u2bff\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef](?![\p{M}\u200d])|\S{1,24}|\s/gu;

export const glyphsIn = (text: string) => text.match(parts) ?? [];

/** One texture with every glyph that the pieces show, so that a new label costs no upload. */
export class Glyphs {
  texture = this.blank(0);
  /** Whether a glyph has found no room since the last `restart`. */
  full = false;

  private step = 0;
  private readonly known = new Map<string, Glyph>();
  private x = 0;
  private y = 0;

  get(text: string, face: Face): Glyph | undefined {
    const key = `${face.bold ? "b" : " "}${face.italic ? "i" : " "}${text}`;
    return this.known.get(key) ?? this.draw(key, text, face);
  }

  /** Forgets every glyph, to make room, and with `larger` takes the next step. It reports whether it could. */
  restart(larger: boolean): boolean {
    if (larger && this.step === steps.length - 1) return false;
    this.step += Number(larger);
    this.texture.dispose();
    this.texture = this.blank(this.step);
    this.known.clear();
    [this.x, this.y, this.full] = [0, 0, false];
    return true;
  }

  private blank(step: number): CanvasTexture<HTMLCanvasElement> {
    const [side] = steps[step];
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const options = {
      flipY: false,
      premultiplyAlpha: true,
      anisotropy: 8,
      minFilter: LinearMipmapLinearFilter,
    };
    return Object.assign(new CanvasTexture(canvas), options);
  }

  private draw(key: string, text: string, face: Face): Glyph | undefined {
    const [side, size] = steps[this.step];
    const [width, height] = [(widthOf(text, face) + 2 * MARGIN) * size, GLYPH_HEIGHT * size];
    if (this.x + width > side) [this.x, this.y] = [0, Math.ceil(this.y + height)];
    // Such a canvas stays off the GPU, which has the texture already.
    const pen = this.texture.image.getContext("2d", { willReadFrequently: true });
    this.full ||= this.y + height > side;
    if (!pen || this.full) return undefined;
    Object.assign(pen, { font: fontOf(face, size), fillStyle: "#fff" });
    pen.fillText(text, this.x + MARGIN * size, this.y + (MARGIN + ASCENT) * size);
    const glyph: Glyph = {
      cell: [this.x / side, this.y / side, width / side, height / side],
      colored: /\p{Emoji_Presentation}|\ufe0f/u.test(text),
    };
    this.x = Math.ceil(this.x + width);
    this.texture.needsUpdate = true;
    this.known.set(key, glyph);
    return glyph;
  }
}
