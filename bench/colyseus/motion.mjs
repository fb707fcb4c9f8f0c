// The bytes of a trace of poses, in each layout.
import { schema, t } from "@colyseus/schema";
import { layouts, near } from "./layouts.mjs";
import { main } from "./table.mjs";

await main(async ({ trace: [first, ...snapshots], ...allowed }, join) => {
  const results = [];
  for (const { name, fields, pack, unpack } of layouts) {
    const Body = schema(fields());
    const State = schema({ bodies: t.array(Body) });
    const state = new State();
    state.bodies.push(...first.map((pose) => new Body(pack(pose))));
    const table = await join(state);
    table.bytes = 0;
    for (const [n, poses] of snapshots.entries()) {
      for (const [i, pose] of poses.entries()) {
        // Like Baize, it leaves alone a body that the client has closely enough.
        if (!near(unpack(state.bodies[i]), pose, allowed)) Object.assign(state.bodies[i], pack(pose));
      }
      await table.patch();
      const wrong = poses.findIndex((pose, i) => !near(unpack(table.replica.bodies[i]), pose, allowed));
      if (wrong >= 0) throw new Error(`${name}: body ${wrong} is off at snapshot ${n + 1}`);
    }
    results.push({ name, bytes: table.bytes });
  }
  return results;
});
