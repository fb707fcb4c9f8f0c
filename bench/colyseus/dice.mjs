// The milliseconds of CPU in a tick of each throw, with four clients. Their own work is not counted.
import { near } from "./layouts.mjs";
import { main } from "./table.mjs";
import { openWorld, unpack } from "./world.mjs";

await main(async ({ throws, ticks, ...allowed }, join) => {
  const results = [];
  // The first throw is made twice, to warm the compiler up.
  for (const dice of [throws[0], ...throws]) {
    const world = openWorld(dice);
    const table = await join(world.state, 4);
    let spent = 0;
    for (let tick = 0; tick < ticks; tick += 2) {
      const before = process.cpuUsage();
      world.step();
      world.step();
      world.publish();
      const patched = table.patch();
      const { user, system } = process.cpuUsage(before);
      spent += user + system;
      await patched;
    }
    const wrong = world.bodies.findIndex(
      (die, i) => !near(unpack(table.replica.pieces[i]), world.poseOf(die), allowed),
    );
    if (wrong >= 0) throw new Error(`die ${wrong} is off`);
    results.push(spent / 1000 / ticks);
  }
  return results.slice(1);
});
