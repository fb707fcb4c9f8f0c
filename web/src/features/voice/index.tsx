import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../../language";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import { toast } from "../../widgets/toasts";
import { headphones, microphoneOn } from "./icons";
import { keep, kept } from "./kept";
import type { Started } from "./start";

/** Talking at the table. All but the ways in is fetched when a player first wants it. */
export function voice(table: Table): void {
  const { replica, side, client } = table;
  const started = signal<Started | undefined>(undefined);
  const load = (then?: (started: Started) => void) =>
    table.load(
      t("Voice"),
      () => import("./start"),
      ({ start }) => {
        started.value ??= start(table);
        then?.(started.value);
      },
    );
  const join = () => load(({ talk }) => talk.join());
  const talking = table.watch(
    () =>
      [...replica.records("voices").values()].filter(
        ({ id, on }) => on && id !== client.playerId && replica.players.get(id)?.connected,
      ).length,
  );

  side.add({
    name: t("Voice"),
    icon: microphoneOn,
    order: 30,
    View() {
      useEffect(() => void load(), []);
      return started.value ? <started.value.Tab /> : null;
    },
    inHeadset() {
      if (!started.value) void load();
      return started.value?.page() ?? { title: t("Voice"), text: [t("Loading…")] };
    },
  });
  table.actions.add({
    name: t("Voice"),
    group: t("Room"),
    icon: microphoneOn,
    menu: "room",
    order: 5,
    run: () => side.open(t("Voice")),
  });
  // The bar has nothing for voice until someone is in it.
  function InBar() {
    if (started.value?.talk.joined.value) return <started.value.Button />;
    return talking.value > 0 ? (
      <button
        type="button"
        class="button square"
        aria-label={t("Join voice")}
        title={t("Join voice: {count} in it", { count: talking.value })}
        style={{ color: "var(--brass)" }}
        onClick={join}
      >
        <Icon shape={headphones} />
      </button>
    ) : null;
  }
  table.slots.add("bar", InBar, 14);

  // A page that has been loaded anew does not open the microphone unasked.
  const before = replica.records("voices").get(client.playerId ?? "");
  if (before?.on) {
    // The host also knows what was chosen in a tab that has closed.
    const muted = kept(table.id).muted || before.silent;
    keep(table.id, { muted, toTeam: before.toTeam });
    void client.send({ type: "voice", on: false });
    const text = muted
      ? t("You were in voice, muted.")
      : before.toTeam
        ? t("You were in voice, talking to your team.")
        : t("You were in voice.");
    toast({ text, offers: [{ label: t("Join again"), run: join }] });
  }
}
