import type { Player } from "../../net";
import type { Table } from "../../table";
import { Icon } from "../icon";
import { SeatChip, seatTitle } from "./seat-chip";
import "./players.css";

function PlayerRow({ table, player }: { table: Table; player: Player }) {
  const seat = table.settings.value.seats.find(({ seat }) => seat === player.seat);
  const notes = [
    seat ? seatTitle(seat) : "Watching",
    player.id === table.me.value.id && "you",
    !player.connected && "away",
  ];
  return (
    <li class={player.connected ? "row" : "row away"} title={player.name}>
      <SeatChip seat={player.seat} />
      <span class="grow roomy">
        <strong class="clip">{player.name}</strong>{" "}
        <small class="clip">{notes.filter(Boolean).join(" · ")}</small>
      </span>
      {player.device === "vr" && (
        <span class="roomy" role="img" aria-label="In VR" title="In VR">
          <Icon shape="headset" />
        </span>
      )}
      {player.role === "owner" && (
        <span class="roomy" role="img" aria-label="Owner" title="Owner">
          <Icon shape="crown" />
        </span>
      )}
    </li>
  );
}

function Players({ table }: { table: Table }) {
  table.revision.value;
  const seated = [...table.replica.players.values()].sort((a, b) => Number(!a.seat) - Number(!b.seat));
  return (
    <ul class="players panel" aria-label="Players">
      {seated.map((player) => (
        <PlayerRow key={player.id} table={table} player={player} />
      ))}
    </ul>
  );
}

export function players(table: Table): void {
  table.slots.add("right", Players, 10);
}
