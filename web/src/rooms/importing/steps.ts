// All that index.ts fetches, as one file.
export { importFiles } from "./import";
export { showWhereabouts } from "./mods-folder";
export { offerMissingArt, showReport } from "./report";
