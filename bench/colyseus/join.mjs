// The bytes that a newcomer is sent for each entity's id, kind, parent and pose, in each layout.
import { schema, t } from "@colyseus/schema";
import { layouts, near } from "./layouts.mjs";
import { main } from "./table.mjs";

await main(async ({ entities, ...allowed }, join) => {
  const kinds = [...new Set(entities.map((e) => e.prefab))];
  const indexOf = new Map(entities.map((e, i) => [e.id, i]));
  const results = [];
  for (const { name, fields, pack, unpack } of layouts) {
    const Piece = schema({ id: t.string(), kind: t.uint8(), parent: t.uint16(), ...fields() });
    const State = schema({ pieces: t.array(Piece) });
    const state = new State();
    for (const e of entities) {
      state.pieces.push(
        new Piece({ id: e.id, kind: kinds.indexOf(e.prefab), parent: indexOf.get(e.parent), ...pack(e) }),
      );
    }
    const table = await join(state);
    for (const [i, e] of entities.entries()) {
      const got = table.replica.pieces[i];
      const same = got.id === e.id && kinds[got.kind] === e.prefab && got.parent === indexOf.get(e.parent);
      if (!same || !near(unpack(got), e, allowed)) throw new Error(`${name}: ${e.id} arrived wrong`);
    }
    results.push({ name, bytes: table.bytes });
  }
  return results;
});
