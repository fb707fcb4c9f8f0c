// Makes a preview's rows into cards, with pictures from the files that were dropped. Those are not sent until the import.
import type { SheetPreview, SheetRow } from "../../net";
import type { Face } from "../../scene/templates/face";
import type { Picked } from "./files";

const IMAGE = /\.(png|jpe?g|webp|avif|svg)$/i;
const FILE_OR_LINK = /^\w+:\/\/|\.[a-z]{2,4}$/i;

const stemOf = (name: string) =>
  (name.split(/[/\\]/).at(-1) ?? "").replace(IMAGE, "").toLowerCase().normalize();

/** The images among some files, each under an object URL until `close`. */
export class Album {
  private readonly addresses = new Map<string, string>();

  constructor(private readonly files: Picked[]) {
    for (const { path, file } of files)
      if (IMAGE.test(path) && !this.addresses.has(stemOf(path)))
        this.addresses.set(stemOf(path), URL.createObjectURL(file));
  }

  close(): void {
    for (const address of this.addresses.values()) URL.revokeObjectURL(address);
  }

  cardOf({ label = "", text = "", face, faceCell = "", values = {} }: SheetRow): Face {
    const asset = this.addresses.get(stemOf(faceCell || label));
    const icons = [...`${label} ${text}`.matchAll(/\{(\p{L}[^{}\n]*)\}/gu)].map(([, name]) => name);
    const pictures = [...icons, ...Object.values(values).filter((value) => IMAGE.test(value))].flatMap(
      (name) => {
        const address = this.addresses.get(stemOf(name));
        return address ? [[name.toLowerCase(), address]] : [];
      },
    );
    const isWords = !asset && !face && !FILE_OR_LINK.test(faceCell);
    return {
      label,
      face,
      text: isWords ? `${faceCell}\n${text}`.trim() : text,
      image: asset ? { asset } : undefined,
      fields: { template: "", values, pictures: Object.fromEntries(pictures) },
    };
  }

  /** Whether a sheet's pictures seem to be whole faces, which need no template. Those in a ZIP may be. */
  hasFinishedFaces({ columns, rows }: SheetPreview): boolean {
    if (columns.some(({ role, heading }) => role === "face" && /^(art|illus)/i.test(heading))) return false;
    return (
      this.files.some(({ path }) => /\.zip$/i.test(path)) ||
      rows.some((row) => row.face || FILE_OR_LINK.test(row.faceCell ?? "") || this.cardOf(row).image)
    );
  }
}
