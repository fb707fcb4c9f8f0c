import type { LogLine, SeatView } from "../../net";
import { seatColor } from "../../scene/seats";
import { type Roll, rollOf } from "../../table/rolls";
import { SeatChip } from "../../table/seat-chip";
import { wordsOf } from "./lines";

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

function Dice({ dice }: Roll) {
  const ordinary = dice.every(({ kind, custom }) => kind === "d6" && !custom);
  return (
    <>
      rolled{" "}
      {dice.map(({ value, face, kind, custom }, n) => (
        <span key={n}>
          {n > 0 && " + "}
          <span class="die">
            <b>
              <bdi>{value ?? face}</bdi>
            </b>{" "}
            <small class={ordinary ? "unseen" : undefined}>({custom ? `custom ${kind}` : kind})</small>
          </span>
        </span>
      ))}
    </>
  );
}

/** One line of the log. Chat and rolls look unlike each other, so that nobody can type a roll. */
export function Line({ line, seats }: { line: LogLine; seats: SeatView[] }) {
  const roll = rollOf(line);
  return (
    <div class={`line ${roll ? "roll" : line.chat ? "said" : "done"}`} title={clock.format(line.time)}>
      {line.name && <SeatChip seat={line.seat} seats={seats} />}
      <p class="grow">
        {line.name && (
          <>
            <strong style={{ color: seatColor(line.seat) }}>
              <bdi>{line.name}</bdi>
              {line.chat && ":"}
            </strong>{" "}
          </>
        )}
        {roll ? <Dice {...roll} /> : <bdi>{wordsOf(line)}</bdi>}
      </p>
      {roll?.sum !== undefined && <b class="sum"> = {roll.sum}</b>}
    </div>
  );
}
