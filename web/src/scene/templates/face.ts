import type { CardFields, Picture } from "../../net";

/** All that a template draws a card from. */
export interface Face {
  label?: string;
  text?: string;
  face?: string;
  image?: Picture;
  fields?: CardFields;
}
