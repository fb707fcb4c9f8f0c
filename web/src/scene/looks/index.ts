export { drawCard } from "./cards/card";
export type { Look } from "./design";
export { lookOf, meshOf, sweepLooks } from "./look";
export { type Piece, type Prefab, sizeOf } from "./piece";
export { disposeTable, TABLE_HEIGHT, tableLook } from "./table";
