import type { Client, Motion, Replica } from "../net";
import type { Prefab } from "./looks";
import type { Pieces } from "./pieces";
import type { Stage } from "./stage";

/** A room and its drawing. A `Table` is one; code that the table is built from asks only for this. */
export interface World {
  readonly client: Client;
  readonly replica: Replica;
  readonly motion: Motion;
  readonly catalog: ReadonlyMap<string, Prefab>;
  readonly stage: Stage;
  readonly pieces: Pieces;
}
