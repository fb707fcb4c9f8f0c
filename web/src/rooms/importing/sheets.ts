import type { SheetPreview } from "../../net";
import { classify, type Picked } from "./files";
import { Cancelled, type Designs, upload } from "./upload";

/** The route that previews sheets, and the token or the key that it takes. */
export interface Previewer {
  route: string;
  token: string;
}

const isSheet = ({ path }: Picked) => /\.(csv|tsv|tab|xlsx|xlsm)$/i.test(path);

/**
 * Shows how the spreadsheets among some files will be read, and returns what the designer chose. It throws
 * `Cancelled` if they chose nothing. A sheet that the table has is read as it was the last time, unasked,
 * unless there are `earlier` choices to look at again.
 */
export async function reviewSheets(
  name: string,
  files: Picked[],
  { route, token }: Previewer,
  earlier?: Designs,
): Promise<Designs> {
  const read = async (sheets: Designs, quiet = true) =>
    (await upload<{ sheets: SheetPreview[] }>(route, name, files.filter(isSheet), token, { sheets, quiet }))
      .sheets;
  const sheets =
    classify(files).kind === "deck" && files.some(isSheet) ? await read(earlier ?? {}, false) : [];
  const known = sheets.filter(({ known }) => known);
  if (sheets.length === 0 || (!earlier && known.length > 0 && !known.some(({ problem }) => problem)))
    return {};
  const { askPreview } = await import("./preview");
  const designs = await askPreview({ name, files, sheets, read });
  if (!designs) throw new Cancelled();
  return designs;
}
