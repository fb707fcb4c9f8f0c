import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../../language";
import type { Turns } from "../../net";
import { SeatChip } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { reading, untilNextReading } from "../../table/time";
import { Icon } from "../../widgets/icon";
import { isSeated, mayDirect, whoseTurn } from "./turns";
import "./turn-banner.css";

function Countdown({ table: { client }, ends }: { table: Table; ends: number }) {
  const ticks = useSignal(0);
  const left = ends - client.time();
  useEffect(() => {
    const timer = left > 0 ? setTimeout(() => ticks.value++, untilNextReading(left)) : undefined;
    return () => clearTimeout(timer);
  }, [ends, ticks.value]);
  return (
    <span role="timer" data-urgent={left < 10_000}>
      {reading(left)}
    </span>
  );
}

/** Says whose turn it is, and lets that player end it. */
export function TurnBanner({ table, turns }: { table: Table; turns: Turns }) {
  const { seat, ends } = turns;
  const { seats, editMode } = table.settings.value;
  if (!seat || editMode) return null;
  const mine = seat === table.me.value.seat;
  return (
    <div class="turn panel row" data-mine={mine}>
      <SeatChip seat={seat} seats={seats} />
      <strong
        class="clip"
        role="status"
        data-now={t("Now:")}
        aria-label={t("Turn", undefined, "of a player")}
      >
        <bdi>{whoseTurn(table, turns)}</bdi>
      </strong>
      {ends && <Countdown table={table} ends={ends} />}
      {(mine || (!isSeated(table, seat) && mayDirect(table, turns))) && (
        <button
          type="button"
          class={mine ? "button primary" : "button"}
          title={mine ? t("End the turn (N)") : t("Nobody sits there now")}
          onClick={() => table.send({ type: "endTurn" })}
        >
          <Icon shape={mine ? "check" : { outline: "M6 5v14l9-7zM18 5v14" }} />
          <span class="wordy">{mine ? t("End turn") : t("Skip")}</span>
        </button>
      )}
    </div>
  );
}
