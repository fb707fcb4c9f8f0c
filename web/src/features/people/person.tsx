import { t } from "../../language";
import type { Player } from "../../net";
import { SeatChip, seatTitle } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import "./person.css";

/** A player's seat, name and state, as the parts of a row. With `brief`, a phone shows the seat alone. */
export function Person({ table, player, brief }: { table: Table; player: Player; brief?: boolean }) {
  const seat = table.settings.value.seats.find(({ seat }) => seat === player.seat);
  const notes = [
    seat ? seatTitle(seat) : t("Watching"),
    player.team,
    player.id === table.me.value.id && t("you"),
    !player.connected && t("away"),
  ];
  const detail = brief ? "roomy" : "";
  const speaking = table.speaking.value.has(player.id);
  return (
    <span
      class={`person row grow ${!player.connected ? "away" : speaking ? "speaking" : ""}`}
      title={player.name}
    >
      <SeatChip seat={player.seat} seats={table.settings.value.seats} />
      <span class={`grow ${detail}`}>
        <strong class="clip">{player.name}</strong>{" "}
        <small class="clip">{notes.filter(Boolean).join(" · ")}</small>
      </span>
      {brief && seat && table.settings.value.seats.some(({ score }) => score !== undefined) && (
        <b class="score" title={t("Score")}>
          {seat.score ?? 0}
        </b>
      )}
      {speaking && <span class="unseen">{t("speaking")}</span>}
      {player.device === "vr" && (
        <span class={detail} role="img" aria-label={t("In VR")} title={t("In VR")}>
          <Icon shape="headset" />
        </span>
      )}
      {player.role === "owner" && (
        <span class={detail} role="img" aria-label={t("Owner")} title={t("Owner")}>
          <Icon shape="crown" />
        </span>
      )}
    </span>
  );
}
