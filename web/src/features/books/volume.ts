// What the reader needs of a book, whether that is a PDF or a row of images.
// Places on a page are in page widths from its top left corner, and pages count from 0.
import { t } from "../../language";

/** A stretch of text on one line. */
export interface Run {
  text: string;
  /** The start of its baseline. */
  x: number;
  y: number;
  /** Clockwise, in degrees. */
  angle: number;
  length: number;
  size: number;
  /** A generic CSS family that is like its font. */
  family: string;
  endsLine: boolean;
}

/** A way to another page of the same book. */
export interface Jump {
  page(): Promise<number | undefined>;
}

export interface Link extends Jump {
  box: [left: number, top: number, width: number, height: number];
}

export interface Heading extends Jump {
  title: string;
  depth: number;
}

export interface Drawing {
  /** Pixels across. */
  width: number;
  signal: AbortSignal;
  /** A window gets no animation frames while a headset presents. */
  withoutFrames?: boolean;
}

export interface Leaf {
  /** Height over width. */
  aspect: number;
  draw(drawing: Drawing): Promise<HTMLCanvasElement>;
  runs(): Promise<Run[]>;
  links(): Promise<Link[]>;
  /** Frees what drawing it took. It can still be drawn again. */
  release(): void;
}

export interface Volume {
  pages: number;
  hasText: boolean;
  leaf(page: number): Promise<Leaf>;
  contents(): Promise<Heading[]>;
}

/** Why a book cannot be read, in words for the player, and what may help. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly remedy?: "password" | "retry",
  ) {
    super(message);
  }
}

export const absent = () => new Unreadable(t("This server does not have the book's file. Import it again."));

export const unreachable = () => new Unreadable(t("The book could not be fetched from the server."), "retry");

/** Phones refuse a canvas much larger than this. */
const MOST_PIXELS = 10e6;
const LONGEST_SIDE = 8192;

/** A canvas for a page, as wide as asked or as a browser allows. */
export function canvasFor(aspect: number, asked: number): HTMLCanvasElement {
  const width = Math.min(asked, Math.sqrt(MOST_PIXELS / aspect), LONGEST_SIDE / Math.max(1, aspect));
  return Object.assign(document.createElement("canvas"), {
    width: Math.ceil(width),
    height: Math.ceil(width * aspect),
  });
}
