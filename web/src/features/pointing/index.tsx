import { effect, signal, untracked } from "@preact/signals";
import type { Action } from "../../actions/actions";
import { t } from "../../language";
import type { Vec3 } from "../../net";
import { isHiddenFrom } from "../../predict/screens";
import type { Tool } from "../../table/pointer";
import type { Table } from "../../table/table";
import { pointIn } from "./measure";
import { drawPings } from "./pings";
import { Rulers } from "./rulers";
import { onTab, type Sweep } from "./tab-key";
import { rulerEvent, Tape } from "./tape";

/** Starts a ruler whose far end follows the pointer. */
function startMeasuring(table: Table, rulers: Rulers, from: Vec3): Sweep {
  const { client, pointer, me } = table;
  const tape = new Tape(
    from,
    (from, to) => rulers.show(me.peek(), from, to),
    // Reports that waited for a connection would be stale, and nobody needs to hear of a refused one.
    (intent) => client.state === "connected" && client.send(intent),
    (point) => isHiddenFrom(table.replica, undefined, point),
  );
  const stop = effect(() => {
    const to = pointer.aim.value?.point.toArray();
    if (to) untracked(() => tape.pull(to));
  });
  return {
    finish() {
      stop();
      tape.finish();
    },
    cancel() {
      stop();
      tape.cancel();
      rulers.hide(me.peek().id);
    },
  };
}

/** Measures until the next press, for those without a Tab key or a mouse. */
function measureByTool(table: Table, start: () => Sweep): void {
  const { tool } = table.pointer;
  const sweep = start();
  let reached = false;
  const mine: Tool = {
    prompt: t("Choose the point to measure to"),
    press: () => ({
      end() {
        reached = true;
        if (tool.peek() === mine) tool.value = undefined;
      },
    }),
  };
  tool.value = mine;
  const end = () => {
    stop();
    table.closed.removeEventListener("abort", end);
    if (reached) sweep.finish();
    else sweep.cancel();
  };
  const stop = effect(() => {
    if (tool.value !== mine) end();
  });
  table.closed.addEventListener("abort", end);
}

/** Pings and rulers: Tab, the menus' items, and showing everyone's. */
export function pointing(table: Table): void {
  const { replica, client, actions } = table;
  const spoken = signal({ text: "", count: 0 });
  const tell = (text: string) => {
    spoken.value = { text, count: spoken.peek().count + 1 };
  };
  table.slots.add("overlay", () => (
    <p class="unseen" role="status" aria-label={t("Pings and rulers")}>
      <span key={spoken.value.count}>{spoken.value.text}</span>
    </p>
  ));

  drawPings(table, tell);
  const rulers = new Rulers(table);
  replica.on("roomEvent", ({ name, player: id, data }) => {
    const player = replica.players.get(id ?? "");
    if (name !== rulerEvent || !player) return;
    const [from, to] = [pointIn(data, "from"), pointIn(data, "to")];
    const done = data instanceof Object && "done" in data;
    if (id === client.playerId && !done) return;
    if (!from || !to) return rulers.hide(player.id);
    const reading = rulers.show(player, from, to);
    if (done) tell(t("{name} measured {reading}.", { name: player.name, reading }));
  });

  const ping = (position: Vec3) => table.send({ type: "ping", position });
  const start = (from: Vec3) => startMeasuring(table, rulers, from);
  onTab(
    table,
    ({ point }) => ping(point.toArray()),
    ({ point }) => start(point.toArray()),
  );

  const group = t("Pointing");
  const items: Action[] = [
    {
      name: t("Ping here"),
      needs: "ping",
      group,
      icon: {
        outline:
          "M12 10.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM8 8a5.7 5.7 0 000 8M16 8a5.7 5.7 0 010 8M5 5a10 10 0 000 14M19 5a10 10 0 010 14",
      },
      order: 90,
      applies: ({ point }) => point !== undefined,
      run: ({ point }) => point && ping(point),
    },
    {
      name: t("Measure from here"),
      group,
      icon: { outline: "M3 16L16 3l5 5L8 21zM7 12l2 2M10 9l3 3M13 6l2 2" },
      order: 91,
      // Nobody measures from a deck or a die, and their menus are long enough.
      applies: ({ point, entity }) => point !== undefined && !table.catalog.get(entity?.prefab ?? "")?.kind,
      run: ({ point }) => point && measureByTool(table, () => start(point)),
    },
  ];
  for (const item of items) {
    actions.add({ ...item, menu: "table", screenOnly: true });
    actions.add({
      ...item,
      name: t("{action}, on a piece", { action: item.name }),
      label: () => item.name,
      menu: "piece",
      under: "More",
    });
  }
  actions.hints.push(
    { group, name: t("Ping for everyone"), keys: ["Tab"] },
    { group, name: t("Measure"), keys: [t("Hold Tab, and move")] },
  );
}
