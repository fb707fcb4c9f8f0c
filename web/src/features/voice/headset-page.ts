import { t } from "../../language";
import { seatColor } from "../../scene/seats";
import type { Item, Page } from "../../table/side";
import type { Table } from "../../table/table";
import { company, rulesOf } from "./company";
import { LOUDEST } from "./hearing";
import { ASKING } from "./microphone";
import type { Talk } from "./talk";

function mine(table: Table, talk: Talk): Item[] {
  const { microphone, hearing, pushing } = talk;
  const devices = microphone.devices.value;
  const next = devices[(devices.findIndex(({ id }) => id === microphone.device.value) + 1) % devices.length];
  const items: (Item | false)[] = [
    { label: talk.muted.value ? t("Unmute") : t("Mute"), on: talk.muted.value, run: () => talk.toggleMute() },
    { label: t("Leave voice"), run: () => talk.leave() },
    { label: t("Push to talk"), on: talk.pushToTalk.value, run: () => talk.togglePushToTalk() },
    talk.pushToTalk.value && {
      label: pushing.value ? t("Stop talking") : t("Talk"),
      on: pushing.value,
      run: () => talk.push("headset", !pushing.peek()),
    },
    Boolean(table.me.value.team || talk.toTeam.value) && {
      label: t("Only to my team"),
      on: talk.toTeam.value,
      run: () => talk.talkToTeam(!talk.toTeam.peek()),
    },
    { label: t("Voices from the seats"), on: hearing.placed.value, run: () => hearing.togglePlaced() },
    devices.length > 1 && { label: t("Next microphone"), run: () => talk.openMicrophone(next.id) },
    microphone.problem.value !== undefined && {
      label: t("Try the microphone"),
      run: () => talk.openMicrophone(),
    },
  ];
  return items.filter((item) => item !== false);
}

function status(talk: Talk): string {
  const { devices, device, track } = talk.microphone;
  if (talk.state.value === "connecting") return t("Connecting voice…");
  if (talk.microphone.asking.value) return ASKING;
  const bars = Math.round(talk.level.value * 5);
  const name = devices.value.find(({ id }) => id === device.value)?.label ?? "";
  return track.value ? `${"●".repeat(bars).padEnd(5, "○")}  ${name}` : "";
}

/** The tab's controls, for a headset. */
export function voicePage(table: Table, talk: Talk): Page {
  const { off, spectators } = rulesOf(table);
  const { id: me, role } = table.me.value;
  const joined = talk.joined.value;
  const items: Item[] = joined
    ? mine(table, talk)
    : off
      ? []
      : [{ label: t("Join voice"), run: () => talk.join() }];
  for (const { player, voice } of company(table)) {
    const { id, name } = player;
    const swatch = seatColor(player.seat);
    const volume = talk.hearing.volumeOf(id);
    const louder = () => talk.hearing.setVolume(id, volume >= LOUDEST ? 0 : Math.floor(volume * 2 + 1) / 2);
    if (joined && voice.on && id !== me)
      items.push({ label: `${name}: ${Math.round(volume * 100)}%`, swatch, run: louder });
    if (role === "owner") {
      const run = () => table.send({ type: "mute", player: id, on: !voice.muted });
      items.push({
        label: voice.muted ? t("Let {name} speak", { name }) : t("Mute {name}", { name }),
        swatch,
        run,
      });
    }
  }
  if (role === "owner") {
    items.push(
      { label: t("Allow voice"), on: !off, run: () => table.send({ type: "configureVoice", on: off }) },
      {
        label: t("Spectators may speak"),
        on: spectators,
        run: () => table.send({ type: "configureVoice", spectators: !spectators }),
      },
    );
  }
  const text = joined
    ? (talk.barred.value ?? talk.microphone.problem.value ?? status(talk))
    : off
      ? t("An owner has switched voice off for this room.")
      : (talk.problem.value ?? t("Nobody hears you until you join."));
  return { title: t("Voice"), text: [text], items };
}
