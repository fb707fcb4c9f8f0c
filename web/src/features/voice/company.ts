import type { Player, PlayerVoice } from "../../net";
import type { Table } from "../../table/table";

/** The others who are in voice, and those whom an owner has muted. It follows the replica. */
export function company({ replica, revision, me }: Table): { player: Player; voice: PlayerVoice }[] {
  revision.value;
  return [...replica.records("voices").values()].flatMap((voice) => {
    const player = replica.players.get(voice.id);
    const listed = player?.id === me.value.id ? voice.muted : player?.connected;
    return player && listed ? [{ player, voice }] : [];
  });
}

/** What the owners have decided. It follows the replica. */
export function rulesOf({ replica, revision }: Table): { off: boolean; spectators: boolean } {
  revision.value;
  return { off: false, spectators: false, ...replica.single("voiceRules") };
}
